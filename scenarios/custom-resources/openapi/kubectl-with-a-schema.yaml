title: kubectl holds a custom resource to its schema, and explains that schema at every depth
upstream: "[sig-api-machinery] CustomResourcePublishOpenAPI works for CRD with validation schema"
vars:
  schema:
    type: object
    description: A thing made of parts.
    properties:
      spec:
        type: object
        description: What it is made of.
        properties:
          parts:
            type: array
            items:
              type: object
              required: [name]
              properties:
                name: {type: string, description: What the part is called.}
                count: {type: integer}
steps:
  - {create: ../fixtures/gadgets.yaml, template: true}
  - use: fixtures/published.yaml
    with: {group: "${{ namespace }}.example.com", version: v1, kind: Gadget, field: spec}
  - use: fixtures/kubectl-takes.yaml
    with: {spec: {parts: [{name: bolt, count: 4}]}}
  - use: fixtures/kubectl-refuses.yaml
    with: {spec: {colour: blue}, why: unknown field "spec.colour"}
  - use: fixtures/kubectl-refuses.yaml
    with: {spec: {parts: [{count: 4}]}, why: "spec.parts[0].name: Required value"}
  - kubectl: explain gadgets --api-version=${{ namespace }}.example.com/v1
    retry: true
    contains: [A thing made of parts., What it is made of.]
  - kubectl: explain gadgets.spec.parts --api-version=${{ namespace }}.example.com/v1
    contains: ["<string> -required-", What the part is called.]
