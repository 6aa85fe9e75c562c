title: A node's heartbeat is the renewal of its lease
tags: [slow]
steps:
  - get: leases
    namespace: kube-node-lease
    where: now() - timestamp(object.spec.renewTime) < duration('40s')
    limit: 1
    save: {lease: object}
  - expect: lease/${{ lease.metadata.name }}
    namespace: kube-node-lease
    that: timestamp(object.spec.renewTime) > timestamp(lease.spec.renewTime)
