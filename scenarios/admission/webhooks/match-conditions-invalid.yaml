title: A webhook whose match condition does not compile is refused
upstream:
  - "[sig-api-machinery] AdmissionWebhook should reject validating webhook configurations with invalid match conditions"
  - "[sig-api-machinery] AdmissionWebhook should reject mutating webhook configurations with invalid match conditions"
each: [{flavour: Validating}, {flavour: Mutating}]
vars: {condition: object.metadata.name ==}
steps:
  - create: fixtures/unreachable.yaml
    template: true
    fails: {code: 422, message: compilation failed}
