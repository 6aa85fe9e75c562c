title: Unknown metadata is refused in a custom resource and in an object that it embeds
upstream: "[sig-api-machinery] FieldValidation should detect unknown metadata fields in both the root and embedded object of a CR"
vars:
  schema:
    type: object
    properties:
      template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - create:
      apiVersion: ${{ namespace }}.example.com/v1
      kind: Gadget
      metadata: {name: outer, colour: blue}
      template: {apiVersion: v1, kind: ConfigMap, metadata: {name: inner, shape: round}}
    fails: BadRequest
    that:
      - response.body.message.contains('unknown field "metadata.colour"')
      - response.body.message.contains('unknown field "template.metadata.shape"')
