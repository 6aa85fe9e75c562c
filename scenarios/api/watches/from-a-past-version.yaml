title: A watch from a past resource version replays only what came after it
upstream: "[sig-api-machinery] Watchers should be able to start watching from a specific resource version"
steps:
  - create: ../../fixtures/settings.yaml
  - patch: configmap/settings
    merge: {data: {colour: green}}
    save: {green: object.metadata.resourceVersion}
  - patch: configmap/settings
    merge: {data: {colour: red}}
  - delete: configmap/settings
  - watch: configmap/settings
    from: ${{ green }}
    exactly: true
    sees:
      - {type: MODIFIED, match: {data: {colour: red}}}
      - {type: DELETED}
