title: A CRD's own status can be read, patched and updated
upstream: "[sig-api-machinery] CustomResourceDefinition resources Simple CustomResourceDefinition getting/updating/patching custom resource definition status sub-resource works"
vars:
  schema: {type: object}
  crd: crd/gadgets.${{ namespace }}.example.com
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - expect: ${{ crd }}
    condition: Established
    save: {theirs: "object.status.conditions.map(it, {'type': it.type, 'status': it.status, 'reason': it.reason})"}
  - use: ../../fixtures/subresource-operations.yaml
    with:
      target: ${{ crd }}
      subresource: status
      patched: {status: {conditions: "${{ theirs + [{'type': 'Patched', 'status': 'True'}] }}"}}
      updated: {status: {conditions: "${{ theirs + [{'type': 'Updated', 'status': 'True'}] }}"}}
