title: A strategic patch merges containers by name, and a merge patch replaces the list
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
  - patch: deployment/web
    strategic: {spec: {template: {spec: {containers: [{name: helper, image: registry.k8s.io/pause:3.10}]}}}}
    snapshot: {name: strategic, only: [spec.template.spec.containers.name]}
  - patch: deployment/web
    merge: {spec: {template: {spec: {containers: [{name: only, image: registry.k8s.io/pause:3.10}]}}}}
    snapshot: {name: merge, only: [spec.template.spec.containers.name]}
  - patch: deployment/web
    json: [{op: test, path: /spec/replicas, value: 99}]
    fails: 422
