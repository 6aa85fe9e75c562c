title: A binding's subjects can change, and its role cannot
steps:
  - use: ../fixtures/bind.yaml
    with: {role: view, subject: {kind: User, name: bob}}
  - patch: rolebinding/bob
    merge: {roleRef: {name: edit}}
    fails: {code: 422, message: roleRef}
  - patch: rolebinding/bob
    merge: {subjects: [{kind: User, name: carol}]}
  - {as: carol, get: configmaps}
  - {as: bob, get: configmaps, fails: Forbidden}
