title: A watch that is reopened where the last one ended misses nothing
upstream: "[sig-api-machinery] Watchers should be able to restart watching from the last resource version observed by the previous watch"
steps:
  - watch: configmap/settings
    during:
      - create: ../../fixtures/settings.yaml
      - patch: configmap/settings
        merge: {data: {colour: green}}
        save: {last: object.metadata.resourceVersion}
    exactly: true
    sees:
      - {type: ADDED}
      - {type: MODIFIED, match: {data: {colour: green}}}
  - title: A change while nobody watches
    patch: configmap/settings
    merge: {data: {colour: red}}
  - watch: configmap/settings
    from: ${{ last }}
    during:
      - delete: configmap/settings
    exactly: true
    sees:
      - {type: MODIFIED, match: {data: {colour: red}}}
      - {type: DELETED}
