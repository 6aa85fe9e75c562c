title: ValidatingAdmissionPolicies support every API operation
upstream: "[sig-api-machinery] ValidatingAdmissionPolicy should support ValidatingAdmissionPolicy API operations"
kubernetes: ">=1.30"
steps:
  - use: ../../fixtures/in-discovery.yaml
    with: {api: admissionregistration.k8s.io/v1, resources: [validatingadmissionpolicies/status]}
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: validatingadmissionpolicies.admissionregistration.k8s.io
      sample:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicy
        metadata: {name: "${{ namespace }}"}
        spec:
          matchConstraints:
            namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "${{ namespace }}"}}
            resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
          validations: [{expression: "true"}]
