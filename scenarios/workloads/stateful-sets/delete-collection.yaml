title: StatefulSets are patched, and listed and deleted by label
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality should list, patch and delete a collection of StatefulSets"
steps:
  - create: ../fixtures/stateful-set.yaml
  - patch: statefulset/web
    strategic: {spec: {replicas: 2}}
    match: {spec: {replicas: 2}}
  - use: ../fixtures/delete-collection.yaml
    with: {resource: statefulsets}
