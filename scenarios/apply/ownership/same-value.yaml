title: Managers that apply the same value share the field, which goes when the last of them drops it
vars:
  without: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
steps:
  - apply: ../../fixtures/settings.yaml
    each: [alice, bob]
    field-manager: ${{ item }}
    match: {metadata: {managedFields: [{manager: "${{ item }}", operation: Apply, fieldsType: FieldsV1}]}}
  - use: ../fixtures/owners.yaml
    with: {target: configmap/settings, field: colour, managers: [alice, bob]}
  - title: Neither may change it alone
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: green}}
    field-manager: alice
    fails: {code: 409, message: conflict with "bob"}
  - apply: ${{ without }}
    field-manager: alice
    match: {data: {colour: blue}}
  - apply: ${{ without }}
    field-manager: bob
    match: {data: null}
