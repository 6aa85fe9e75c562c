title: A DaemonSet replaces a deleted pod on the same node
upstream: "[sig-apps] Daemon set should run and stop simple daemon"
steps:
  - create: ../fixtures/daemon-set.yaml
  - expect: daemonset/web
    ready: true
  - delete: pods
    limit: 1
    save: {gone: object}
  - expect: pods
    field-selector: spec.nodeName=${{ gone.spec.nodeName }}
    count: 1
    ready: true
    that: object.metadata.uid != gone.metadata.uid
