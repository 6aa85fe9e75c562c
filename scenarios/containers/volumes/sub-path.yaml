title: A subPath mounts one file of a volume, also over a file of the image
upstream:
  - "[sig-storage] Subpath Atomic writer volumes should support subpaths with configmap pod"
  - "[sig-storage] Subpath Atomic writer volumes should support subpaths with configmap pod with mountPath of existing file"
  - "[sig-storage] Subpath Atomic writer volumes should support subpaths with downward pod"
  - "[sig-storage] Subpath Atomic writer volumes should support subpaths with projected pod"
  - "[sig-storage] Subpath Atomic writer volumes should support subpaths with secret pod"
timeout: 2m
steps:
  - create: [../../fixtures/settings.yaml, ../fixtures/door.yaml]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        volumes:
          - {name: config, configMap: {name: settings}}
          - {name: secret, secret: {secretName: door}}
          - {name: downward, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
          - {name: projected, projected: {sources: [{configMap: {name: settings, items: [{key: colour, path: a/b}]}}]}}
        containers:
          - name: main
            image: busybox:1.36
            command: [grep, "", /config, /secret, /downward, /projected, /etc/group]
            volumeMounts:
              - {name: config, subPath: colour, mountPath: /config}
              - {name: secret, subPath: password, mountPath: /secret}
              - {name: downward, subPath: name, mountPath: /downward}
              - {name: projected, subPath: a/b, mountPath: /projected}
              - {name: config, subPath: colour, mountPath: /etc/group}
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    contains: ["/config:blue", "/secret:open-sesame", "/downward:main", "/projected:blue", "/etc/group:blue"]
