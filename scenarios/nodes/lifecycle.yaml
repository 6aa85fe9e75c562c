title: A Node is created, patched, listed, replaced and deleted
upstream: "[sig-node] Node Lifecycle should run through the lifecycle of a node"
needs: own-cluster
# Other scenarios count the nodes.
exclusive: true
steps:
  - create: {apiVersion: v1, kind: Node, metadata: {name: "${{ namespace }}"}, spec: {unschedulable: true}}
  - get: node/${{ namespace }}
    match: {metadata: {name: "${{ namespace }}"}}
  - patch: node/${{ namespace }}
    strategic: {metadata: {labels: {patched: "${{ namespace }}"}}}
  - get: nodes
    selector: patched=${{ namespace }}
    that: objects.map(it, it.metadata.name) == [namespace]
  - edit: node/${{ namespace }}
    merge: {metadata: {labels: {replaced: "true"}}}
  - get: node/${{ namespace }}
    match: {metadata: {labels: {replaced: "true"}}}
  - delete: node/${{ namespace }}
  - get: node/${{ namespace }}
    fails: NotFound
