title: Four namespaces come with every cluster
steps:
  - expect: namespace/${{ item }}
    each: [default, kube-system, kube-public, kube-node-lease]
    ready: true
