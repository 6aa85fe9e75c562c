title: A Secret is patched, found across namespaces and deleted by label
upstream: "[sig-node] Secrets should patch a secret"
steps:
  - create: {apiVersion: v1, kind: Secret, metadata: {name: door}, stringData: {password: first-password}}
  - get: secrets
    all-namespaces: true
    selector: trial=${{ namespace }}
    that: size(objects) == 0
  - patch: secret/door
    strategic: {metadata: {labels: {trial: "${{ namespace }}"}}, stringData: {password: second-password}}
  - get: secrets
    all-namespaces: true
    selector: trial=${{ namespace }}
    that: fromBase64(object.data.password) == 'second-password'
  - get: secret/door
    match: {metadata: {labels: {trial: "${{ namespace }}"}}}
  - delete: secrets
    selector: trial=${{ namespace }}
    collection: true
  - get: secrets
    that: objects.all(it, it.metadata.name != 'door')
