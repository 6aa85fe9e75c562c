title: ReplicaSets are listed and deleted by label
upstream: "[sig-apps] ReplicaSet should list and delete a collection of ReplicaSets"
steps:
  - create: ../fixtures/replica-set.yaml
  - use: ../fixtures/delete-collection.yaml
    with: {resource: replicasets}
