title: auth reconcile puts back the rules that a Role has lost, and keeps those that were added
steps:
  - apply: [../fixtures/deployer.yaml, ../fixtures/bob-deploys.yaml]
  - patch: role/deployer
    merge: {rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]}
  - {as: bob, can-i: {create deployments: false, list pods: true}}
  # Unlike apply, it does not take the namespace from the context.
  - kubectl: auth reconcile -f -
    stdin: |
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: deployer, namespace: ${{ namespace }}}
      rules: [{apiGroups: [apps], resources: [deployments], verbs: [create]}]
    contains: missing rules added
  - {as: bob, can-i: {create deployments: true, list pods: true}}
