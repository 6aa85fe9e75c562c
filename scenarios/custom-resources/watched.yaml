title: A watch on a custom resource tells of creation, change and deletion
upstream: "[sig-api-machinery] CustomResourceDefinition Watch CustomResourceDefinition Watch watch on custom resource definition objects"
vars:
  group: ${{ namespace }}.example.com
  schema: {type: object, properties: {size: {type: integer}}}
steps:
  - {create: fixtures/gadgets.yaml, template: true}
  - watch: gadgets.${{ group }}
    during:
      - create: {apiVersion: "${{ group }}/v1", kind: Gadget, metadata: {name: one}, size: 1}
      - patch: gadgets.${{ group }}/one
        merge: {size: 2}
      - delete: gadgets.${{ group }}/one
    exactly: true
    sees:
      - {type: ADDED, match: {size: 1}}
      - {type: MODIFIED, match: {size: 2}}
      - {type: DELETED}
