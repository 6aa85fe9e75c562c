title: TaintNodesByCondition taints a new node as not ready
steps:
  - create: {apiVersion: v1, kind: Node, metadata: {name: "${{ namespace }}"}}
    dry-run: true
    match: {spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}}
