title: An apply that carries a stale resourceVersion is refused, even with force
steps:
  - apply: ../fixtures/settings.yaml
    save: {stale: object.metadata.resourceVersion}
  - patch: configmap/settings
    merge: {data: {size: small}}
    save: {fresh: object.metadata.resourceVersion}
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, resourceVersion: "${{ stale }}"}, data: {colour: red}}
    force-conflicts: true
    fails: {code: 409, message: the object has been modified}
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, resourceVersion: "${{ fresh }}"}, data: {colour: red}}
    match: {data: {colour: red, size: small}}
