title: A DaemonSet that tolerates everything has a pod on every node
tags: [core]
steps:
  - get: nodes
    save: {nodes: "objects.map(node, node.metadata.name).sort()"}
  - apply:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        selector: {matchLabels: {app: agent}}
        template:
          metadata: {labels: {app: agent}}
          spec:
            tolerations: [{operator: Exists}]
            containers: [{name: agent, image: registry.k8s.io/pause:3.10}]
  - expect: daemonset/agent
    ready: true
    snapshot: {name: stored, only: [spec.updateStrategy, status.numberMisscheduled]}
  - expect: pods
    that: objects.map(pod, pod.spec.nodeName).sort() == nodes
