title: A resource and each of its subresources are granted apart
steps:
  - apply: ../../apply/fixtures/idle.yaml
  - use: ../fixtures/grant.yaml
    with: {user: scaler, rules: [{apiGroups: [apps], resources: [deployments/scale], verbs: [patch]}]}
  - use: ../fixtures/grant.yaml
    with: {user: editor, rules: [{apiGroups: [apps], resources: [deployments], verbs: [patch]}]}
  - {as: scaler, patch: deployment/idle, subresource: scale, merge: {spec: {replicas: 1}}}
  - {as: scaler, patch: deployment/idle, merge: {spec: {replicas: 2}}, fails: Forbidden}
  - {as: editor, patch: deployment/idle, merge: {spec: {replicas: 2}}}
  - as: editor
    patch: deployment/idle
    each: [scale, status]
    subresource: ${{ item }}
    merge: {}
    fails: {code: 403, message: 'resource "deployments/${{ item }}"'}
