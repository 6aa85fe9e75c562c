title: A binding to a group covers its members, and not a user of the same name
steps:
  - use: ../fixtures/bind.yaml
    with: {role: view, subject: {kind: Group, name: readers}}
  - {as: bob, as-group: [others, readers], get: configmaps}
  - {as: bob, as-group: others, get: configmaps, fails: Forbidden}
  - {as: bob, as-group: Readers, get: configmaps, fails: Forbidden}
  - {as: readers, get: configmaps, fails: Forbidden}
