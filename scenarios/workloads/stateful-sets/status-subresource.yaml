title: What is written to a StatefulSet's status can be read back
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality should validate Statefulset Status endpoints"
steps:
  - create: ../fixtures/stateful-set.yaml
  - use: ../fixtures/status-subresource.yaml
    with: {resource: statefulsets}
