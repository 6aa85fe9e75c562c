title: An update from a stale read is refused
tags: [core]
steps:
  - create: ../fixtures/settings.yaml
    save: {stale: object}
  - patch: configmap/settings
    merge: {data: {colour: green}}
  - replace: ${{ stale }}
    fails: Conflict
    snapshot: stale
  - replace: ${{ stale }}
    resource-version: latest
    match: {data: {colour: blue}}
