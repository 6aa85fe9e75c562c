title: A ReplicaSet's scale can be read, replaced and patched
upstream: "[sig-apps] ReplicaSet Replicaset should have a working scale subresource"
steps:
  - create: ../fixtures/replica-set.yaml
  - use: ../fixtures/scale-subresource.yaml
    with: {resource: replicasets}
