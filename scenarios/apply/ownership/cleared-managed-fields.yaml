title: An update can clear managedFields, and the next apply finds the fields under a stand-in owner
steps:
  - apply: ../../fixtures/settings.yaml
    field-manager: alice
  - title: Leaving managedFields out changes nothing
    patch: configmap/settings
    merge: {metadata: {managedFields: null}}
    match: {metadata: {managedFields: [{manager: alice}]}}
  - patch: configmap/settings
    merge: {metadata: {managedFields: [{}]}}
    that: "!has(object.metadata.managedFields) && object.data.colour == 'blue'"
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: green}}
    field-manager: alice
    fails: {code: 409, message: conflict with "before-first-apply"}
