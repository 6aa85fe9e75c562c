title: describe ends with the object's recent events
steps:
  - apply: ../fixtures/web.yaml
  - expect: events
    field-selector: reason=ScalingReplicaSet
  - kubectl: describe deployment web
    that: stdout.matches('(?s)\nEvents:.*ScalingReplicaSet.*deployment-controller')
