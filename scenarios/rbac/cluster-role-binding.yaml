title: A ClusterRoleBinding grants a group its rights in every namespace
tags: [core]
steps:
  - apply:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: kubetrial-auditors}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
      subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: kubetrial-auditors}]
  - can-i: list pods
    all-namespaces: true
    as: carol
    as-group: kubetrial-auditors
    snapshot: member
  - can-i: list pods
    as: carol
    allowed: false
