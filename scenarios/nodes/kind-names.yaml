title: kind names the context and the nodes after the cluster, and labels only the control plane with a role
needs: [on-kind]
vars:
  name: ${{ cluster.context.substring(size('kind-')) }}
steps:
  - get: nodes
    selector: node-role.kubernetes.io/control-plane
    that: cluster.context == 'kind-' + name && objects[0].metadata.name == name + '-control-plane'
  - get: nodes
    selector: "!node-role.kubernetes.io/control-plane"
    that: objects.all(node, node.metadata.name.matches('^' + name + '-worker\\d*$') && !toJson(node.metadata.labels).contains('node-role'))
