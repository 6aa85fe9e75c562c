title: What is written to a ReplicaSet's status can be read back
upstream: "[sig-apps] ReplicaSet should validate Replicaset Status endpoints"
steps:
  - create: ../fixtures/replica-set.yaml
  - use: ../fixtures/status-subresource.yaml
    with: {resource: replicasets}
