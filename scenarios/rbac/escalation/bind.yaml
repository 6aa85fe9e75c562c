title: Nobody binds a role with rights that they lack, unless they may bind that very role
steps:
  - use: ../fixtures/grant.yaml
    with:
      user: bob
      rules:
        - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [create]}
        - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [view], verbs: [bind]}
  - as: bob
    create:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: carol}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
      subjects: [{kind: User, name: carol}]
    fails: {code: 403, message: attempting to grant RBAC permissions not currently held}
  - as: bob
    create:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: carol}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
      subjects: [{kind: User, name: carol}]
  - {as: carol, get: pods}
  - {as: bob, get: pods, fails: Forbidden}
