title: A quota counts a Secret for as long as it exists
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and capture the life of a secret."
steps:
  - use: ../fixtures/counted.yaml
    with:
      resource: secrets
      name: secrets
      sample: {apiVersion: v1, kind: Secret, metadata: {name: login}}
