title: A taint keeps away the pods that do not tolerate it
tags: [core]
needs: own-cluster
steps:
  - get: nodes
    where: "!has(object.spec.taints)"
    limit: 1
    save: {node: object.metadata.name}
  - patch: node/${{ node }}
    merge: {spec: {taints: [{key: reserved, effect: NoSchedule}]}}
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
