title: The server fills in what a Deployment leaves out
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
    that: response.code == 201
    snapshot: {name: created, omit: [metadata.managedFields]}
  - expect: deployment/web
    ready: true
    match:
      spec:
        revisionHistoryLimit: 10
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}
  - apply: ../fixtures/web.yaml
    that: response.code == 200 && object.metadata.generation == 1
