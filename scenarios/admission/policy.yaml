title: A ValidatingAdmissionPolicy refuses what its expression rejects
tags: [core]
kubernetes: ">=1.30"
steps:
  - apply:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicy
        metadata: {name: kubetrial-no-blue}
        spec:
          matchConstraints:
            resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
          validations: [{expression: "object.data.colour != 'blue'", message: blue is taken}]
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicyBinding
        metadata: {name: kubetrial-no-blue}
        spec:
          policyName: kubetrial-no-blue
          validationActions: [Deny]
          matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "${{ namespace }}"}}}
  - create: ../fixtures/settings.yaml
    fails: {message: blue is taken}
    snapshot: refused
