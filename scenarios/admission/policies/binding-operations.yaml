title: ValidatingAdmissionPolicyBindings support every API operation
upstream: "[sig-api-machinery] ValidatingAdmissionPolicy should support ValidatingAdmissionPolicyBinding API operations"
kubernetes: ">=1.30"
steps:
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: validatingadmissionpolicybindings.admissionregistration.k8s.io
      sample:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicyBinding
        metadata: {name: "${{ namespace }}"}
        spec:
          policyName: ${{ namespace }}
          validationActions: [Deny]
          matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "${{ namespace }}"}}}
