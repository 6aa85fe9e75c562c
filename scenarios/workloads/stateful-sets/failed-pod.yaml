title: A StatefulSet deletes a pod that has failed and makes it again
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality Should recreate evicted statefulset"
steps:
  - create: ../fixtures/stateful-set.yaml
  - expect: pod/web-0
    ready: true
  - watch: pod/web-0
    during:
      - patch: pod/web-0
        merge: {spec: {activeDeadlineSeconds: 1}}
    sees:
      - {match: {status: {phase: Failed}}}
      - {type: DELETED}
      - {type: ADDED}
      - {match: {status: {phase: Running}}}
