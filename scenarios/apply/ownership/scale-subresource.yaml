title: The scale subresource takes replicas from the applier, who can share it again by applying the same count
steps:
  - apply: ../fixtures/idle.yaml
    field-manager: alice
  - patch: deployment/idle
    subresource: scale
    merge: {spec: {replicas: 4}}
    field-manager: autoscaler
  - apply: ../fixtures/idle.yaml
    field-manager: alice
    fails: {code: 409, message: 'conflict with "autoscaler" with subresource "scale" using apps/v1: .spec.replicas'}
  - apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: idle}, spec: {replicas: 4}}
    field-manager: bob
    that: >-
      object.metadata.managedFields.filter(m, m.fieldsV1[?'f:spec'][?'f:replicas'].hasValue()).map(m, m.manager).sort()
      == ['autoscaler', 'bob']
