title: What is written to a Deployment's status can be read back
upstream: "[sig-apps] Deployment should validate Deployment Status endpoints"
steps:
  - create: ../fixtures/deployment.yaml
  - use: ../fixtures/status-subresource.yaml
    with: {resource: deployments}
