title: One name is two managers when it both updates and applies, and they conflict
steps:
  - create: ../../fixtures/settings.yaml
    field-manager: alice
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: green}}
    field-manager: alice
    fails: {code: 409, message: conflict with "alice" using v1}
  - title: Leaving the field out does not remove what the create wrote
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {size: small}}
    field-manager: alice
    match:
      data: {colour: blue, size: small}
      metadata: {managedFields: [{manager: alice, operation: Update}, {manager: alice, operation: Apply}]}
