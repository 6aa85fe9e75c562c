title: Once a Deployment is rolled out, no controller writes to it, and none ever writes to a ConfigMap
steps:
  - create: ../../fixtures/settings.yaml
    save: {settings: object}
  - apply: ../../fixtures/web.yaml
  - expect: deployment/web
    ready: true
    match: {status: {conditions: [{reason: NewReplicaSetAvailable}, {reason: MinimumReplicasAvailable}]}}
    save: {settled: object.metadata.resourceVersion}
  - expect: deployment/web
    that: object.metadata.resourceVersion == settled
    holds: 1s
  - {get: configmap/settings, that: object == settings}
