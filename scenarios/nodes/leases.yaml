title: Every node holds a lease
tags: [core]
steps:
  - expect: nodes
    ready: true
    save: {nodes: "objects.map(node, node.metadata.name)"}
  - expect: lease/${{ item }}
    each: ${{ nodes }}
    namespace: kube-node-lease
    that: now() - timestamp(object.spec.renewTime) < duration('40s')
    match: {spec: {holderIdentity: "${{ item }}"}}
  - get: leases
    namespace: kube-node-lease
    limit: 1
    snapshot: {name: lease, omit: [metadata.managedFields]}
