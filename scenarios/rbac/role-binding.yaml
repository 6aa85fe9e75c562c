title: A Role grants nothing until it is bound, and nothing once it is unbound
tags: [core]
steps:
  - apply: ../fixtures/deployer.yaml
  - can-i: create deployments
    as: bob
    allowed: false
    snapshot: before
  - apply: ../fixtures/bob-deploys.yaml
  - can-i: create deployments
    as: bob
    snapshot: after
  - can-i: {delete deployments: false, get secrets: false, patch deploy/web: true}
    as: bob
  - apply: ../fixtures/web.yaml
    as: bob
  - delete: rolebinding/bob-deploys
  - apply: ../fixtures/web.yaml
    as: bob
    fails: Forbidden
    snapshot: forbidden
