title: Nobody writes a Role with rights that they lack, unless they may escalate
vars:
  writes: {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [create, patch]}
  pods: {apiGroups: [""], resources: [pods], verbs: [list]}
  secrets: {apiGroups: [""], resources: [secrets], verbs: [list]}
steps:
  - use: ../fixtures/grant.yaml
    with: {user: bob, rules: ["${{ writes }}", "${{ pods }}"]}
  - create: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader}, rules: ["${{ pods }}"]}
    as: bob
  - patch: role/reader
    merge: {rules: ["${{ secrets }}"]}
    as: bob
    fails: {code: 403, message: attempting to grant RBAC permissions not currently held}
  - patch: role/bob
    json: [{op: add, path: /rules/0/verbs/-, value: escalate}]
  - patch: role/reader
    merge: {rules: ["${{ secrets }}"]}
    as: bob
