title: A pod goes to the node that has the label which it selects
upstream: "[sig-scheduling] SchedulerPredicates validates that NodeSelector is respected if matching"
needs: own-cluster
steps:
  - use: ../fixtures/pick-node.yaml
  - patch: node/${{ node.metadata.name }}
    merge: {metadata: {labels: {example.com/disk: fast}}}
  - title: Several pods, which would otherwise be spread
    create:
      apiVersion: v1
      kind: Pod
      metadata: {name: "${{ item }}"}
      spec:
        nodeSelector: {example.com/disk: fast}
        containers: [{name: main, image: registry.k8s.io/pause:3.10}]
    each: [a, b, c]
  - expect: pods
    count: 3
    that: object.spec.nodeName == node.metadata.name
