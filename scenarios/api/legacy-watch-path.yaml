title: The old /watch/ path still streams an object's events
steps:
  - create: ../fixtures/settings.yaml
  - request: GET /api/v1/watch/namespaces/${{ namespace }}/configmaps/settings?timeoutSeconds=1
    retry: true
    that: response.body.type == 'ADDED' && response.body.object.data.colour == 'blue'
