title: Strict validation names both an unknown and a repeated field
upstream: "[sig-api-machinery] FieldValidation should detect unknown and duplicate fields of a typed object"
steps:
  - request: POST /api/v1/namespaces/${{ namespace }}/configmaps?fieldValidation=Strict
    headers: {Content-Type: application/json}
    body: '{"metadata": {"name": "settings"}, "colour": "blue", "immutable": true, "immutable": false}'
    fails: BadRequest
    that:
      - response.body.message.contains('unknown field "colour"')
      - response.body.message.contains('duplicate field "immutable"')
  - get: configmap/settings
    fails: NotFound
