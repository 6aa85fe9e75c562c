title: Go back one revision
task: The last rollout of the Deployment web, in the namespace ${{ namespace }}, was a mistake. Undo it.
setup:
  - apply: fixtures/web.yaml
    save: {uid: object.metadata.uid}
  - apply: fixtures/web-1.28.yaml
checks:
  - title: web runs the earlier image
    points: 2
    hint: kubectl rollout history lists the revisions.
    expect: deployment/web
    match: {spec: {template: {spec: {containers: [{image: "nginx:1.27"}]}}}}
    ready: true
  - title: it is the same Deployment
    guard: true
    hint: Deleting a Deployment takes its pods down, and its history with them.
    expect: deployment/web
    that: object.metadata.uid == uid
solutions:
  undo: [{kubectl: rollout undo deployment/web}]
mistakes:
  made-again:
    steps: [{delete: deployment/web}, {apply: fixtures/web.yaml}]
    loses: [it is the same Deployment]
