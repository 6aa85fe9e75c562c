title: A ConfigMap is patched, found across namespaces and deleted by label
upstream: "[sig-node] ConfigMap should run through a ConfigMap lifecycle"
steps:
  - create: ../fixtures/settings.yaml
  - patch: configmap/settings
    strategic: {metadata: {labels: {trial: "${{ namespace }}"}}, data: {colour: green}}
  - get: configmap/settings
    match: {data: {colour: green}}
  - get: configmaps
    all-namespaces: true
    selector: trial=${{ namespace }}
    match: {metadata: {name: settings}, data: {colour: green}}
  - delete: configmaps
    selector: trial=${{ namespace }}
    collection: true
  - get: configmap/settings
    fails: NotFound
