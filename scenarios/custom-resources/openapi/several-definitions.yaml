title: OpenAPI describes each of several CRDs, whether or not they share a group
upstream:
  - "[sig-api-machinery] CustomResourcePublishOpenAPI works for multiple CRDs of different groups"
  - "[sig-api-machinery] CustomResourcePublishOpenAPI works for multiple CRDs of same group and version but different kinds"
vars:
  kinds:
    - {group: "${{ namespace }}.example.com", version: v1, kind: Bolt, field: length}
    - {group: "${{ namespace }}.example.com", version: v1, kind: Nut, field: width}
    - {group: "tools.${{ namespace }}.example.com", version: v2, kind: Hammer, field: weight}
steps:
  - each: ${{ kinds }}
    create:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: "${{ item.kind.lowerAscii() }}s.${{ item.group }}"}
      spec:
        group: ${{ item.group }}
        scope: Namespaced
        names: {plural: "${{ item.kind.lowerAscii() }}s", kind: "${{ item.kind }}"}
        versions:
          - name: ${{ item.version }}
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, properties: "${{ {item.field: {'type': 'integer'}} }}"}}
  - each: ${{ kinds }}
    use: fixtures/published.yaml
    with: {group: "${{ item.group }}", version: "${{ item.version }}", kind: "${{ item.kind }}", field: "${{ item.field }}"}
