title: A quota counts a ReplicationController for as long as it exists
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and capture the life of a replication controller."
steps:
  - use: ../fixtures/counted.yaml
    with:
      resource: replicationcontrollers
      name: replicationcontrollers
      sample:
        apiVersion: v1
        kind: ReplicationController
        metadata: {name: web}
        spec:
          replicas: 0
          template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: registry.k8s.io/pause:3.10}]}}
