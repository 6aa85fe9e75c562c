title: kubectl takes any field inside the one object where a CRD keeps unknown fields
upstream: "[sig-api-machinery] CustomResourcePublishOpenAPI works for CRD preserving unknown fields in an embedded object"
vars:
  schema:
    type: object
    properties:
      spec: {type: object, description: Keeps unknown fields., x-kubernetes-preserve-unknown-fields: true}
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - use: fixtures/kubectl-takes.yaml
    with: {spec: {colour: blue}}
  # explain prints a field's description and none of its extensions, so the document that it reads is checked too.
  - request: GET /openapi/v3/apis/${{ namespace }}.example.com/v1
    retry: true
    that: object.components.schemas['com.example.' + namespace + '.v1.Gadget'].properties.spec['x-kubernetes-preserve-unknown-fields']
  - kubectl: explain gadgets.spec --api-version=${{ namespace }}.example.com/v1
    retry: true
    contains: Keeps unknown fields.
