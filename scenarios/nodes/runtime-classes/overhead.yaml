title: A pod is scheduled with the overhead of its RuntimeClass
upstream: "[sig-node] RuntimeClass should schedule a Pod requesting a RuntimeClass and initialize its Overhead"
steps:
  - create:
      apiVersion: node.k8s.io/v1
      kind: RuntimeClass
      metadata: {name: "${{ namespace }}"}
      handler: runc
      overhead: {podFixed: {cpu: 10m, memory: 1Mi}}
  - create: fixtures/pod.yaml
    template: true
  - expect: pod/sandboxed
    condition: PodScheduled
    match: {spec: {overhead: {cpu: 10m, memory: 1Mi}}}
