title: A pod that loses its label is replaced, and runs on with no owner
steps:
  - apply: ../../fixtures/web.yaml
  - {expect: pods, count: 2}
  - patch: pods
    limit: 1
    merge: {metadata: {labels: {app: debug}}}
  - {expect: pods, selector: app=web, count: 2, ready: true}
  - {expect: pods, selector: app=debug, count: 1, ready: true, match: {metadata: {ownerReferences: []}}}
