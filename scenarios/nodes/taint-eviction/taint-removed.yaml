title: A pod stays if the NoExecute taint is removed before its toleration runs out
upstream: "[sig-node] NoExecuteTaintManager Single Pod removing taint cancels eviction"
needs: own-cluster
tags: [slow]
steps:
  - use: ../../fixtures/pick-node.yaml
  - use: fixtures/tolerant-pod.yaml
    # The second leaves a busy machine time to remove the taint.
    each: [0, 15]
    with: {name: "after-${{ item }}", seconds: "${{ item }}", host: "${{ node.metadata.name }}"}
  - patch: node/${{ node.metadata.name }}
    merge: {spec: {taints: [{key: example.com/drain, effect: NoExecute}]}}
  - title: The controller has seen the taint
    expect: pod/after-0
    absent: true
  - patch: node/${{ node.metadata.name }}
    merge: {spec: {taints: null}}
  - expect: pod/after-15
    ready: true
    holds: 16s
