title: Strict validation takes a custom resource that fits its schema, and refuses one with more
upstream:
  - "[sig-api-machinery] FieldValidation should create/apply a valid CR for CRD with validation schema"
  - "[sig-api-machinery] FieldValidation should create/apply an invalid CR with extra properties for CRD with validation schema"
vars:
  api: ${{ namespace }}.example.com/v1
  schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - apply: {apiVersion: "${{ api }}", kind: Gadget, metadata: {name: fits}, spec: {size: 1}}
    match: {spec: {size: 1}}
  - apply: {apiVersion: "${{ api }}", kind: Gadget, metadata: {name: extra}, spec: {size: 1, colour: blue}}
    fails: {message: ".spec.colour: field not declared in schema"}
  - create: {apiVersion: "${{ api }}", kind: Gadget, metadata: {name: extra}, spec: {size: 1, colour: blue}}
    fails: {code: 400, message: unknown field "spec.colour"}
