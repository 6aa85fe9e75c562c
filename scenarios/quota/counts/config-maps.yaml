title: A quota counts a ConfigMap for as long as it exists
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and capture the life of a configMap."
steps:
  - use: ../fixtures/counted.yaml
    with:
      resource: configmaps
      name: configmaps
      sample: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
