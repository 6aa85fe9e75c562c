title: A DaemonSet replaces a pod that has failed
upstream: "[sig-apps] Daemon set should retry creating failed daemon pods"
steps:
  - create: ../fixtures/daemon-set.yaml
  - expect: daemonset/web
    ready: true
  - title: Make one pod fail
    patch: pods
    limit: 1
    merge: {spec: {activeDeadlineSeconds: 1}}
    save: {failed: object}
  - expect: pods
    field-selector: spec.nodeName=${{ failed.spec.nodeName }}
    count: 1
    ready: true
    that: object.metadata.uid != failed.metadata.uid
