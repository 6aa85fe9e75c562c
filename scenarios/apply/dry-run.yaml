title: A dry run is validated and not stored
tags: [core]
steps:
  - apply: ../fixtures/settings.yaml
    dry-run: true
    snapshot: {name: accepted, omit: [metadata.managedFields]}
  - get: configmap/settings
    fails: NotFound
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: not_a_name}}
    dry-run: true
    fails: Invalid
    snapshot: refused
