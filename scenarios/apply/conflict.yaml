title: Scaling by hand makes the next apply conflict, and force takes the field back
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
  - scale: deployment/web
    replicas: 4
  - apply: ../fixtures/web.yaml
    fails: Conflict
    snapshot: conflict

  - apply: ../fixtures/web.yaml
    force-conflicts: true
  - expect: pods
    selector: app=web
    count: 2
    ready: true
