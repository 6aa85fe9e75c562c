title: Changes to a running pod's labels and annotations reach its volumes
upstream:
  - "[sig-storage] Downward API volume should update annotations on modification"
  - "[sig-storage] Downward API volume should update labels on modification"
  - "[sig-storage] Projected downwardAPI should update annotations on modification"
  - "[sig-storage] Projected downwardAPI should update labels on modification"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main, labels: {stage: one}, annotations: {note: one}}
      spec:
        terminationGracePeriodSeconds: 1
        volumes:
          - name: plain
            downwardAPI: &metadata
              items:
                - {path: labels, fieldRef: {fieldPath: metadata.labels}}
                - {path: annotations, fieldRef: {fieldPath: metadata.annotations}}
          - {name: projected, projected: {sources: [{downwardAPI: *metadata}]}}
        containers:
          - name: main
            image: busybox:1.36
            command: [sleep, "3600"]
            volumeMounts: [{name: plain, mountPath: /plain}, {name: projected, mountPath: /projected}]
  - expect: pod/main
    ready: true
  - exec: pod/main
    each: [plain, projected]
    command: cat /${{ item }}/labels /${{ item }}/annotations
    contains: [stage="one", note="one"]
  - patch: pod/main
    merge: {metadata: {labels: {stage: two, tier: front}, annotations: {note: two, owner: ann}}}
  - exec: pod/main
    each: [plain, projected]
    command: cat /${{ item }}/labels /${{ item }}/annotations
    retry: true
    contains: [stage="two", tier="front", note="two", owner="ann"]
