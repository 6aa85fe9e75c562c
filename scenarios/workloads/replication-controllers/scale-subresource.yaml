title: A ReplicationController's scale can be read, replaced and patched
upstream: "[sig-apps] ReplicationController should get and update a ReplicationController scale"
steps:
  - create: ../fixtures/replication-controller.yaml
  - use: ../fixtures/scale-subresource.yaml
    with: {resource: replicationcontrollers}
