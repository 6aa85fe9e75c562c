title: A DaemonSet's rolling update replaces its pods one node at a time
upstream: "[sig-apps] Daemon set should update pod when spec was updated and update strategy is RollingUpdate"
steps:
  - create: ../fixtures/daemon-set.yaml
  - expect: daemonset/web
    ready: true
    match: {spec: {updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 1}}}}
    save: {nodes: object.status.desiredNumberScheduled}
  - watch: daemonset/web
    always: object.status.numberReady >= nodes - 1
    during:
      - patch: daemonset/web
        merge: {spec: {template: {metadata: {labels: {release: second}}}}}
      - expect: pods
        timeout: 2m
        count: ${{ nodes }}
        ready: true
        match: {metadata: {labels: {release: second}}}
