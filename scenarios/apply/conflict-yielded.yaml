title: Dropping the field from the manifest ends the conflict and keeps the other manager's value
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
  - scale: deployment/web
    replicas: 4
  - apply: ../fixtures/web.yaml
    fails: {code: 409, message: .spec.replicas}
  - apply: ../fixtures/web-without-replicas.yaml
  - expect: deployment/web
    ready: true
    that: object.metadata.managedFields.exists(m, m.manager == 'kubetrial-scale')
    snapshot: {name: yielded, only: [spec.replicas, status.readyReplicas]}
