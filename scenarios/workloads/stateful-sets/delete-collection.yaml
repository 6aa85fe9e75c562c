title: StatefulSets are patched, and listed and deleted by label
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality should list, patch and delete a collection of StatefulSets"
steps:
  - create: ../fixtures/stateful-set.yaml
  - patch: statefulset/web
    strategic: {spec: {revisionHistoryLimit: 3}}
    match: {spec: {revisionHistoryLimit: 3}}
  - use: ../fixtures/delete-collection.yaml
    with: {resource: statefulsets}
