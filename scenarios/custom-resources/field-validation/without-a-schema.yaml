title: A CRD that keeps unknown fields takes any field, but not the same one twice
upstream:
  - "[sig-api-machinery] FieldValidation should create/apply a CR with unknown fields for CRD with no validation schema"
  - "[sig-api-machinery] FieldValidation should detect duplicates in a CR when preserving unknown fields"
vars:
  api: ${{ namespace }}.example.com/v1
  schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - apply: {apiVersion: "${{ api }}", kind: Gadget, metadata: {name: one}, spec: {colour: blue}}
    match: {spec: {colour: blue}}
  - request: PATCH /apis/${{ api }}/namespaces/${{ namespace }}/gadgets/one?fieldManager=kubetrial&fieldValidation=Strict
    headers: {Content-Type: application/apply-patch+yaml}
    body: |
      apiVersion: ${{ api }}
      kind: Gadget
      metadata: {name: one}
      spec:
        colour: green
        colour: red
    fails: {code: 400, message: key "colour" already set}
