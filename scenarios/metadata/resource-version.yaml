title: resourceVersion is one counter for objects of different kinds, and reading does not move it
steps:
  - create: ../fixtures/settings.yaml
    save: {first: object.metadata.resourceVersion}
  - create: {apiVersion: v1, kind: Secret, metadata: {name: login}}
    that: int(object.metadata.resourceVersion) > int(first)
    save: {second: object.metadata.resourceVersion}
  - {expect: configmap/settings}
  - {get: configmap/settings, that: object.metadata.resourceVersion == first}
  - patch: configmap/settings
    merge: {data: {colour: green}}
    that: int(object.metadata.resourceVersion) > int(second)
