title: A watch tells of an object's whole life
tags: [core]
steps:
  - watch: configmap/settings
    during:
      - create: ../fixtures/settings.yaml
      - patch: configmap/settings
        merge: {data: {colour: green}}
      - delete: configmap/settings
    exactly: true
    sees:
      - {type: ADDED, match: {data: {colour: blue}}}
      - {type: MODIFIED, that: object.data.colour == 'green'}
      - {type: DELETED}
