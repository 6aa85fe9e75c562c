title: A name is taken only within its namespace, and metadata.namespace must agree with the path
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ namespace }}-x"}}
  - create: ../fixtures/settings.yaml
  - {create: ../fixtures/settings.yaml, fails: AlreadyExists}
  - create: &other {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: "${{ namespace }}-x"}, data: {colour: red}}
  - {get: configmap/settings, match: {data: {colour: blue}}}
  - {get: configmap/settings, namespace: "${{ namespace }}-x", match: {data: {colour: red}}}
  - request: POST /api/v1/namespaces/${{ namespace }}/configmaps
    body: *other
    fails: {code: 400, message: does not match the namespace}
