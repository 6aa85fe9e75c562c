title: Containers and their variables merge by name, and each manager removes only its own
steps:
  - use: ../fixtures/container.yaml
    with: {manager: alice, container: {name: main, image: registry.k8s.io/pause:3.10, env: [{name: A, value: a}]}}
  - use: ../fixtures/container.yaml
    with: {manager: bob, container: {name: main, env: [{name: B, value: b}]}}
  - use: ../fixtures/container.yaml
    with: {manager: carol, container: {name: helper, image: registry.k8s.io/pause:3.10}}
  - get: podtemplate/web
    match: {template: {spec: {containers: [{name: main, env: [{name: A}, {name: B}]}, {name: helper}]}}}

  - use: ../fixtures/container.yaml
    with: {manager: alice, container: {name: main, image: registry.k8s.io/pause:3.10}}
  - apply: {apiVersion: v1, kind: PodTemplate, metadata: {name: web}}
    field-manager: carol
    that:
      - object.template.spec.containers.map(c, c.name) == ['main']
      - object.template.spec.containers[0].env.map(e, e.name) == ['B']
