title: A default is stored when an object is written, and only shown when an older one is read
upstream: "[sig-api-machinery] CustomResourceDefinition resources custom resource defaulting for requests and from storage works"
vars:
  group: ${{ namespace }}.example.com
  schema: {type: object, properties: {colour: {type: string}, shape: {type: string}}}
  properties: /spec/versions/0/schema/openAPIV3Schema/properties
steps:
  - {create: fixtures/gadgets.yaml, template: true}
  - create: {apiVersion: "${{ group }}/v1", kind: Gadget, metadata: {name: older}}
    match: {colour: null}

  - patch: crd/gadgets.${{ group }}
    json: [{op: add, path: "${{ properties }}/colour/default", value: blue}]
  - get: gadgets.${{ group }}/older
    retry: true
    match: {colour: blue}
  - create: {apiVersion: "${{ group }}/v1", kind: Gadget, metadata: {name: newer}}
    match: {colour: blue}

  - patch: crd/gadgets.${{ group }}
    json:
      - {op: remove, path: "${{ properties }}/colour/default"}
      - {op: add, path: "${{ properties }}/shape/default", value: round}
  - get: gadgets.${{ group }}/newer
    retry: true
    match: {colour: blue, shape: round}
  - get: gadgets.${{ group }}/older
    match: {colour: null, shape: round}
