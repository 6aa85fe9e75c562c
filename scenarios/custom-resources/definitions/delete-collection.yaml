title: CRDs are listed and deleted by label, and the others are spared
upstream: "[sig-api-machinery] CustomResourceDefinition resources Simple CustomResourceDefinition listing custom resource definition objects works"
exclusive: true
vars:
  schema: {type: object}
  group: ${{ namespace }}.example.com
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - each: ${{ lists.range(10) }}
    create:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: "part${{ item }}s.${{ group }}", labels: {batch: "${{ namespace }}"}}
      spec:
        group: ${{ group }}
        scope: Namespaced
        names: {plural: "part${{ item }}s", kind: "Part${{ item }}"}
        # Not served, which spares every controller ten more watches.
        versions: [{name: v1, served: false, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  - get: crds
    selector: batch=${{ namespace }}
    that: [size(objects) == 10, "object.spec.names.kind.startsWith('Part')"]
  - delete: customresourcedefinitions
    selector: batch=${{ namespace }}
    collection: true
  - expect: crds
    selector: batch=${{ namespace }}
    absent: true
  - get: crd/gadgets.${{ group }}
    match: {metadata: {deletionTimestamp: null}}
