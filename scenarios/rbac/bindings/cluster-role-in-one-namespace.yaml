title: A ClusterRole that a RoleBinding names grants nothing outside that namespace, not even cluster-admin
steps:
  - use: ../fixtures/bind.yaml
    with: {role: cluster-admin, subject: {kind: User, name: bob}}
  - {as: bob, create: ../../fixtures/settings.yaml}
  - {as: bob, get: "namespace/${{ namespace }}"}
  - {as: bob, get: configmaps, namespace: default, fails: Forbidden}
  - {as: bob, get: nodes, fails: {code: 403, message: at the cluster scope}}
  - {as: bob, can-i: list configmaps, all-namespaces: true, allowed: false}
