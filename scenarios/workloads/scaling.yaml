title: Scaling adds and removes pods
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
  - scale: deployment/web
    replicas: 5
    snapshot: scale
  - expect: pods
    selector: app=web
    count: 5
    ready: true
  - scale: deployment/web
    replicas: 1
  - expect: pods
    selector: app=web
    count: 1
  - expect: deployment/web
    ready: true
    snapshot: {name: one, only: [status.replicas, status.readyReplicas, status.conditions]}
