title: edit writes workloads and Secrets, admin also manages roles, and neither changes a quota or the namespace
steps:
  - use: fixtures/bind.yaml
    with: {role: edit, subject: {kind: User, name: editor}}
  - use: fixtures/bind.yaml
    with: {role: admin, subject: {kind: User, name: owner}}
  - as: ${{ item }}
    each: [editor, owner]
    can-i:
      create deployments: true
      get secrets: true
      impersonate serviceaccounts: true
      list resourcequotas: true
      patch resourcequotas: false
      create limitranges: false
  - {as: editor, create: ../fixtures/deployer.yaml, fails: Forbidden}
  - {as: owner, create: [../fixtures/deployer.yaml, ../fixtures/bob-deploys.yaml]}
  - {as: owner, patch: "namespace/${{ namespace }}", merge: {metadata: {labels: {a: b}}}, fails: Forbidden}
