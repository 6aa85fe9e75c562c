title: A NoExecute taint evicts each pod when its toleration runs out
upstream: "[sig-node] NoExecuteTaintManager Multiple Pods evicts pods with minTolerationSeconds"
needs: own-cluster
tags: [slow]
steps:
  - use: ../../fixtures/pick-node.yaml
  - use: fixtures/tolerant-pod.yaml
    each: [1, 5]
    with: {name: "after-${{ item }}", seconds: "${{ item }}", host: "${{ node.metadata.name }}"}
  - get: pods
    save: {before: now()}
  - patch: node/${{ node.metadata.name }}
    merge: {spec: {taints: [{key: example.com/drain, effect: NoExecute}]}}
  - expect: pods
    count: 1
    match: {metadata: {name: after-5}}
    that: now() - timestamp(before) >= duration('1s')
  - expect: pods
    absent: true
  - get: pods
    that: now() - timestamp(before) >= duration('5s')
