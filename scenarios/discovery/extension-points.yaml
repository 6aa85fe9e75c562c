title: Discovery lists the resources that define custom resources and webhooks
upstream:
  - "[sig-api-machinery] CustomResourceDefinition resources should include custom resource definition resources in discovery documents"
  - "[sig-api-machinery] AdmissionWebhook should include webhook resources in discovery documents"
steps:
  - use: ../fixtures/in-discovery.yaml
    with: {api: apiextensions.k8s.io/v1, resources: [customresourcedefinitions]}
  - use: ../fixtures/in-discovery.yaml
    with: {api: admissionregistration.k8s.io/v1, resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]}
