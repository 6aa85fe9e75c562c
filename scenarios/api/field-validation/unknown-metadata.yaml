title: Strict validation looks into metadata too
upstream: "[sig-api-machinery] FieldValidation should detect unknown metadata fields of a typed object"
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, colour: blue}}
    fails: {code: 400, message: unknown field "metadata.colour"}
