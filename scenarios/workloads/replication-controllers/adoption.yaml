title: A ReplicationController adopts a pod that it selects, and releases pods whose labels change
upstream:
  - "[sig-apps] ReplicationController should adopt matching pods on creation"
  - "[sig-apps] ReplicationController should release no longer matching pods"
steps:
  - create: ../fixtures/stray-pod.yaml
  - expect: pod/stray
    ready: true
  - create: ../fixtures/replication-controller.yaml
  - use: ../fixtures/adopt-and-release.yaml
    with: {kind: ReplicationController}
  - title: It releases a pod of its own making too
    patch: pods
    selector: app=web
    merge: {metadata: {labels: {app: other}}}
  - expect: pods
    selector: app=other
    count: 2
    match: {metadata: {ownerReferences: []}}
