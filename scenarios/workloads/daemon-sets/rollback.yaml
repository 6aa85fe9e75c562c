title: Rolling a DaemonSet back leaves alone the pods that the bad update never reached
upstream: "[sig-apps] Daemon set should rollback without unnecessary restarts"
steps:
  - create: ../fixtures/daemon-set.yaml
  - expect: daemonset/web
    ready: true
  - title: Start an update whose pods never become ready
    patch: daemonset/web
    merge:
      spec:
        template:
          metadata: {labels: {release: stuck}}
          spec: {readinessGates: [{conditionType: example.com/open}]}
  - expect: pods
    selector: release=stuck
    count: 1
  - get: pods
    selector: "!release"
    where: "!has(object.metadata.deletionTimestamp)"
    save: {untouched: "objects.map(pod, pod.metadata.uid)"}
  - patch: daemonset/web
    merge: {spec: {template: {metadata: {labels: {release: null}}, spec: {readinessGates: null}}}}
  - expect: pods
    ready: true
    match: {metadata: {labels: {release: null}}}
    that:
      - size(untouched) > 0 && size(objects) == size(untouched) + 1
      - untouched.all(uid, objects.exists(pod, pod.metadata.uid == uid))
