title: A webhook's match conditions are stored, and can be updated
upstream:
  - "[sig-api-machinery] AdmissionWebhook should be able to create and update validating webhook configurations with match conditions"
  - "[sig-api-machinery] AdmissionWebhook should be able to create and update mutating webhook configurations with match conditions"
each: [{flavour: Validating}, {flavour: Mutating}]
vars:
  condition: object.metadata.name == 'first'
  target: ${{ flavour.lowerAscii() }}webhookconfiguration/${{ namespace }}
steps:
  - {create: fixtures/unreachable.yaml, template: true}
  - get: ${{ target }}
    match: {webhooks: [{matchConditions: [{name: chosen, expression: "${{ condition }}"}]}]}
    save: {webhooks: object.webhooks}
  - edit: ${{ target }}
    merge: {webhooks: "${{ fromJson(toJson(webhooks).replace('first', 'second')) }}"}
  - get: ${{ target }}
    match: {webhooks: [{matchConditions: [{name: chosen, expression: object.metadata.name == 'second'}]}]}
