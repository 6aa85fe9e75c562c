title: A built-in kind comes as protobuf to a client that asks for it, and as JSON otherwise
steps:
  - create: ../fixtures/settings.yaml
  - request: GET /api/v1/namespaces/${{ namespace }}/configmaps/settings
    headers: {Accept: application/vnd.kubernetes.protobuf}
    that: response.headers['content-type'] == 'application/vnd.kubernetes.protobuf' && response.body.startsWith('k8s')
  - request: GET /api/v1/namespaces/${{ namespace }}/configmaps/settings
    headers: {Accept: "*/*"}
    that: response.headers['content-type'] == 'application/json'
