title: A default has no owner, and a field that its last owner drops goes back to its default
vars:
  service: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {clusterIP: None}}
steps:
  - apply: ${{ service }}
    field-manager: alice
    match: {spec: {internalTrafficPolicy: Cluster}}
  - use: ../fixtures/owners.yaml
    with: {target: service/web, field: internalTrafficPolicy, managers: []}
  - apply: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {internalTrafficPolicy: Local}}
    field-manager: bob
    match: {spec: {internalTrafficPolicy: Local}}
  - apply: {apiVersion: v1, kind: Service, metadata: {name: web}}
    field-manager: bob
    match: {spec: {internalTrafficPolicy: Cluster}}
