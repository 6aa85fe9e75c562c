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
  - watch: pods
    during:
      - patch: node/${{ node.metadata.name }}
        merge: {spec: {taints: [{key: example.com/drain, effect: NoExecute}]}}
    sees:
      - {type: DELETED, match: {metadata: {name: after-1}}, that: now() - timestamp(before) >= duration('1s')}
      - {type: DELETED, match: {metadata: {name: after-5}}, that: now() - timestamp(before) >= duration('5s')}
