title: A Deployment's scale can be read, replaced and patched
upstream: "[sig-apps] Deployment Deployment should have a working scale subresource"
steps:
  - create: ../fixtures/deployment.yaml
  - use: ../fixtures/scale-subresource.yaml
    with: {resource: deployments}
