title: Force takes the conflicting field from its owner, and leaves them the rest
vars:
  both: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: blue, size: small}}
steps:
  - apply: ${{ both }}
    field-manager: alice
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: green}}
    field-manager: bob
    force-conflicts: true
    match: {data: {colour: green, size: small}}
  - use: ../fixtures/owners.yaml
    with: {target: configmap/settings, field: colour, managers: [bob]}
  - use: ../fixtures/owners.yaml
    with: {target: configmap/settings, field: size, managers: [alice]}
  - apply: ${{ both }}
    field-manager: alice
    fails: {code: 409, message: 'conflict with "bob": .data.colour'}
