title: A policy judges Deployments by an expression over variables, and lets other kinds by
upstream:
  - "[sig-api-machinery] ValidatingAdmissionPolicy should validate against a Deployment"
  - "[sig-api-machinery] ValidatingAdmissionPolicy should allow expressions to refer variables."
kubernetes: ">=1.30"
steps:
  - create:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: "${{ namespace }}"}
      spec:
        matchConstraints:
          namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "${{ namespace }}"}}
          resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]
        variables:
          - {name: replicas, expression: object.spec.replicas}
          - {name: hasSpare, expression: variables.replicas > 1}
        validations:
          - expression: variables.hasSpare
            messageExpression: "string(variables.replicas) + ' is too few'"
  - {create: fixtures/bound.yaml, template: true}
  - create: ../../fixtures/web-without-replicas.yaml
    fails: {code: 422, message: 1 is too few}
  - create: ../../fixtures/web.yaml
    dry-run: true
  - create: ../../fixtures/settings.yaml
