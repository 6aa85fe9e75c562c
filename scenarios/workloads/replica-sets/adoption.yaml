title: A ReplicaSet adopts a pod that it selects, and releases it when its labels change
upstream: "[sig-apps] ReplicaSet should adopt matching pods on creation and release no longer matching pods"
steps:
  - create: ../fixtures/stray-pod.yaml
  - expect: pod/stray
    ready: true
  - create: ../fixtures/replica-set.yaml
  - use: ../fixtures/adopt-and-release.yaml
    with: {kind: ReplicaSet}
