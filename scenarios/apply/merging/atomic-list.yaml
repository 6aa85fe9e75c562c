title: A container's args are one field, so a second manager cannot add to them
steps:
  - use: ../fixtures/container.yaml
    with: {manager: alice, container: {name: main, image: registry.k8s.io/pause:3.10, args: [one, two]}}
  - apply: &more
      apiVersion: v1
      kind: PodTemplate
      metadata: {name: web}
      template: {spec: {containers: [{name: main, args: [three]}]}}
    field-manager: bob
    fails: {code: 409, message: '.containers[name="main"].args'}
  - apply: *more
    field-manager: bob
    force-conflicts: true
    match: {template: {spec: {containers: [{image: registry.k8s.io/pause:3.10, args: [three]}]}}}
