title: A webhook that cannot be called and fails closed refuses every request that it covers
upstream: "[sig-api-machinery] AdmissionWebhook should unconditionally reject operations on fail closed webhook"
vars: {flavour: Validating, condition: "true"}
steps:
  - create: ../../fixtures/settings.yaml
  - {create: fixtures/unreachable.yaml, template: true}
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: more}}
    fails: &uncalled {code: 500, message: failed calling webhook "unreachable.example.com"}
  - patch: configmap/settings
    merge: {data: {colour: green}}
    fails: *uncalled
  - create: {apiVersion: v1, kind: Secret, metadata: {name: not-covered}}
