title: A quota counts a Service for as long as it exists
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and capture the life of a service."
steps:
  - use: ../fixtures/counted.yaml
    with:
      resource: services
      name: services
      sample: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
