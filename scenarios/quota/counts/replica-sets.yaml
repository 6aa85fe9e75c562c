title: A quota counts a ReplicaSet for as long as it exists
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and capture the life of a replica set."
steps:
  - use: ../fixtures/counted.yaml
    with:
      resource: replicasets
      name: count/replicasets.apps
      sample:
        apiVersion: apps/v1
        kind: ReplicaSet
        metadata: {name: web}
        spec:
          replicas: 0
          selector: {matchLabels: {app: web}}
          template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: registry.k8s.io/pause:3.10}]}}
