title: OpenAPI describes each version of a CRD, and follows when one is renamed or no longer served
upstream:
  - "[sig-api-machinery] CustomResourcePublishOpenAPI works for multiple CRDs of same group but different versions"
  - "[sig-api-machinery] CustomResourcePublishOpenAPI updates the published spec when one version gets renamed"
  - "[sig-api-machinery] CustomResourcePublishOpenAPI removes definition from spec when one version gets changed to not be served"
# The whole v2 document is megabytes long, and is built anew for each change.
tags: [slow]
timeout: 2m
vars:
  schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}
steps:
  - create:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: "gadgets.${{ namespace }}.example.com"}
      spec:
        group: ${{ namespace }}.example.com
        scope: Namespaced
        names: {plural: gadgets, kind: Gadget}
        versions:
          - {name: v1, served: true, storage: true, schema: "${{ schema }}"}
          - {name: v2, served: true, storage: false, schema: "${{ schema }}"}
          - {name: v3, served: true, storage: false, schema: "${{ schema }}"}
  - use: fixtures/only-versions.yaml
    with: {versions: [v1, v2, v3]}
  - patch: crd/gadgets.${{ namespace }}.example.com
    json:
      - {op: replace, path: /spec/versions/1/name, value: v4}
      - {op: replace, path: /spec/versions/2/served, value: false}
  - use: fixtures/only-versions.yaml
    with: {versions: [v1, v4]}
