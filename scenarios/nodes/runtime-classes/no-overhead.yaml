title: A pod whose RuntimeClass has no overhead is scheduled with none
upstream: "[sig-node] RuntimeClass should schedule a Pod requesting a RuntimeClass without PodOverhead"
steps:
  - create: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: "${{ namespace }}"}, handler: runc}
  - create: fixtures/pod.yaml
    template: true
  - expect: pod/sandboxed
    condition: PodScheduled
    match: {spec: {runtimeClassName: "${{ namespace }}", overhead: null}}
