title: A deleted pod is replaced by a new one
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
  - expect: deployment/web
    ready: true
  - delete: pods
    selector: app=web
    limit: 1
    save: {gone: "objects[0].metadata.uid"}
  - expect: pods
    selector: app=web
    count: 2
    ready: true
    that: object.metadata.uid != gone
    snapshot: {name: replaced, only: [metadata.name, metadata.labels, metadata.ownerReferences, status.phase]}
