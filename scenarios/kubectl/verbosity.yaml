title: Each level of -v shows more of a request, and none shows the token
steps:
  - create: ../fixtures/settings.yaml
  - title: The URL and the status
    kubectl: get configmaps -v=6
    that:
      - stderr.contains('Config loaded from file')
      - stderr.matches('GET.*https://127.0.0.1:\\d+/api/v1/namespaces/' + namespace + '/configmaps\\?limit=500.*200 OK')
      - "!stderr.contains('Accept:')"
  - title: The headers, which ask the server for a table
    kubectl: get configmaps -v=7
    contains: ["Accept: application/json;as=Table;v=v1;g=meta.k8s.io", "Authorization: Bearer <masked>"]
    that: "!stderr.contains('Response Body')"
  - title: The bodies
    kubectl: get configmaps -v=8
    that: stderr.matches('Response Body.*kind\\W+Table')
  - title: A curl command that has neither the token nor the CA
    kubectl: get configmaps -v=9
    that: stderr.matches('curl -v -XGET.*Bearer <masked>') && !stderr.contains('--cacert')
