title: A CRD's resource is served from its creation to its deletion
upstream: "[sig-api-machinery] CustomResourceDefinition resources Simple CustomResourceDefinition creating/deleting custom resource definition objects works"
vars:
  schema: {type: object}
  gadgets: /apis/${{ namespace }}.example.com/v1/namespaces/${{ namespace }}/gadgets
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - expect: crd/gadgets.${{ namespace }}.example.com
    condition: Established
  - request: GET ${{ gadgets }}
    match: {kind: GadgetList}
  - delete: crd/gadgets.${{ namespace }}.example.com
  - request: GET ${{ gadgets }}
    retry: true
    fails: 404
