title: kubectl takes any field where a CRD keeps unknown fields at its root, and can still explain it
upstream:
  - "[sig-api-machinery] CustomResourcePublishOpenAPI works for CRD without validation schema"
  - "[sig-api-machinery] CustomResourcePublishOpenAPI works for CRD preserving unknown fields at the schema root"
vars:
  schema: {type: object, description: Anything goes., x-kubernetes-preserve-unknown-fields: true}
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - use: fixtures/kubectl-takes.yaml
    with: {spec: {colour: blue}}
  - kubectl: explain gadgets --api-version=${{ namespace }}.example.com/v1
    retry: true
    that:
      - stdout.matches('KIND:\\s+Gadget')
      - stdout.matches('DESCRIPTION:\\s+Anything goes')
