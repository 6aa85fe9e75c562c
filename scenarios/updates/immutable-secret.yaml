title: An immutable Secret cannot be changed
tags: [core]
steps:
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: login}
      immutable: true
      stringData: {password: correct-horse}
    that: fromBase64(object.data.password) == 'correct-horse'
    snapshot: {name: stored, omit: [metadata.managedFields]}
  - patch: secret/login
    merge: {stringData: {password: battery-staple}}
    fails: Invalid
    snapshot: refused
