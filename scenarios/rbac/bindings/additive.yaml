title: Bindings add up, and a right lasts while any of them grants it
steps:
  - use: ../fixtures/grant.yaml
    with: {user: bob, rules: [{apiGroups: [""], resources: [configmaps, secrets], verbs: [list]}]}
  - use: ../fixtures/bind.yaml
    with: {role: view, subject: {kind: Group, name: readers}}
  - {as: bob, as-group: readers, can-i: {list configmaps: true, list secrets: true, list pods: true}}
  - delete: rolebinding/bob
  - {as: bob, as-group: readers, can-i: {list configmaps: true, list secrets: false, list pods: true}}
