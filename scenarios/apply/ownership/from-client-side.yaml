title: kubectl's server-side apply takes over from its client-side apply with no conflict, where another manager has one
vars:
  green: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: green}}
steps:
  - kubectl: apply -f -
    stdin: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {colour: blue, size: small}
  - apply: ${{ green }}
    field-manager: alice
    fails: {code: 409, message: conflict with "kubectl-client-side-apply"}
  - kubectl: apply --server-side -f -
    stdin: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {colour: green}
    contains: configmap/settings serverside-applied
  - title: The field that the file dropped is gone, and the annotation is kept current
    get: configmap/settings
    match: {data: {colour: green}}
    exact: [data]
    that: fromJson(object.metadata.annotations['kubectl.kubernetes.io/last-applied-configuration']).data == green.data
  - use: ../fixtures/owners.yaml
    with: {target: configmap/settings, field: colour, managers: [kubectl]}
