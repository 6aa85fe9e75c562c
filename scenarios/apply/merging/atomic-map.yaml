title: Labels merge key by key, and a Service's selector is replaced whole
steps:
  - apply: {apiVersion: v1, kind: Service, metadata: {name: web, labels: {app: web}}, spec: {clusterIP: None, selector: {app: web}}}
    field-manager: alice
  - apply: &tier {apiVersion: v1, kind: Service, metadata: {name: web, labels: {tier: front}}, spec: {selector: {tier: front}}}
    field-manager: bob
    fails: {code: 409, message: '1 conflict: conflict with "alice": .spec.selector'}
  - apply: *tier
    field-manager: bob
    force-conflicts: true
    match: {metadata: {labels: {app: web, tier: front}}, spec: {selector: {tier: front}}}
    exact: [spec.selector]
