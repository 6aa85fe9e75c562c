title: Rights follow a Role as it is narrowed, deleted and made again under a binding that stays
steps:
  - use: ../fixtures/grant.yaml
    with: {user: bob, rules: [{apiGroups: [""], resources: [configmaps, pods], verbs: [list]}]}
  - {as: bob, get: pods}
  - patch: role/bob
    json: [{op: remove, path: /rules/0/resources/1}]
    save: {narrowed: object.rules}
  - {as: bob, get: pods, fails: Forbidden}
  - {as: bob, get: configmaps}
  - delete: role/bob
  - {as: bob, get: configmaps, fails: {code: 403, message: '"bob" not found'}}
  - create: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: bob}, rules: "${{ narrowed }}"}
  - {as: bob, get: configmaps}
