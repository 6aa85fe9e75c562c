title: A StatefulSet's scale can be read, replaced and patched
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality should have a working scale subresource"
steps:
  - create: ../fixtures/stateful-set.yaml
  - use: ../fixtures/scale-subresource.yaml
    with: {resource: statefulsets}
