title: Deleting a Deployment takes its pods with it, unless they are orphaned
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
  - delete: deployment/web
    snapshot: deleted
  - expect: pods
    absent: true
  - apply: ../fixtures/web.yaml
  - delete: ../fixtures/web.yaml
    cascade: orphan
  - expect: replicasets
    count: 1
    match: {metadata: {ownerReferences: []}}
