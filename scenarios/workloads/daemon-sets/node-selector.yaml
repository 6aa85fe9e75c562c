title: A DaemonSet's pod comes and goes with its node's label
upstream: "[sig-apps] Daemon set should run and stop complex daemon"
needs: own-cluster
steps:
  - create:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            nodeSelector: {example.com/pool: blue}
            containers: [{name: web, image: registry.k8s.io/pause:3.10}]
  - get: daemonset/web
    match: {status: {desiredNumberScheduled: 0}}
  - use: ../../fixtures/pick-node.yaml
  - patch: node/${{ node.metadata.name }}
    merge: {metadata: {labels: {example.com/pool: blue}}}
  - expect: pods
    count: 1
    ready: true
    that: object.spec.nodeName == node.metadata.name
  - patch: node/${{ node.metadata.name }}
    merge: {metadata: {labels: {example.com/pool: green}}}
  - expect: pods
    absent: true
