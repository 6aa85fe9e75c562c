title: The view role reads most things, and no Secrets
tags: [core]
steps:
  - apply:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: {name: ci-views}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
      subjects: [{kind: ServiceAccount, name: ci, namespace: "${{ namespace }}"}]
  - can-i: {list pods: true, get secrets: false, create pods: false, list nodes: false, get /version: true}
    as: serviceaccount/ci
  - can-i: get pods
    subresource: log
    as: serviceaccount/ci
  - get: secrets
    as: serviceaccount/ci
    fails: Forbidden
    snapshot: no-secrets
