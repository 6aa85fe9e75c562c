title: An update never conflicts, and takes just the fields that it changes
steps:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: blue, size: small}}
    field-manager: alice
  - patch: configmap/settings
    merge: {data: {colour: green, size: small}}
    field-manager: bob
    match: {metadata: {managedFields: [{manager: bob, operation: Update}]}}
  - use: ../fixtures/owners.yaml
    with: {target: configmap/settings, field: colour, managers: [bob]}
  - use: ../fixtures/owners.yaml
    with: {target: configmap/settings, field: size, managers: [alice]}
  - title: A field that an update removes has no owner
    patch: configmap/settings
    merge: {data: {size: null}}
    field-manager: bob
    that: object.metadata.managedFields.map(m, m.manager) == ['bob']
