title: A taint keeps away the pods that do not tolerate it
tags: [core]
needs: own-cluster
steps:
  - expect: nodes
    where: "!has(object.spec.taints)"
    limit: 1
    save: {node: object.metadata.name}
  - patch: node/${{ node }}
    merge: {metadata: {labels: {example.com/reserved: "${{ namespace }}"}}, spec: {taints: [{key: reserved, effect: NoSchedule}]}}
  # Once it has placed this pod, the scheduler has seen the label, and with it the taint.
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: witness}
      spec:
        nodeSelector: {example.com/reserved: "${{ namespace }}"}
        tolerations: [{key: reserved, operator: Exists}]
        containers: [{name: main, image: registry.k8s.io/pause:3.10}]
  - expect: pod/witness
    condition: PodScheduled
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: solo}
      spec:
        nodeSelector: {kubernetes.io/hostname: "${{ node }}"}
        containers: [{name: main, image: registry.k8s.io/pause:3.10}]
  - expect: pod/solo
    condition: {PodScheduled: false}
  - patch: pod/solo
    json: [{op: add, path: /spec/tolerations/-, value: {key: reserved, operator: Exists}}]
  - expect: pod/solo
    ready: true
    snapshot: {name: tolerated, only: [spec.nodeName, spec.tolerations]}
