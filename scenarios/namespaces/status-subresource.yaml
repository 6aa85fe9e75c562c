title: A namespace is Active, and its status can be patched and updated
upstream: "[sig-api-machinery] Namespaces should apply changes to a namespace status"
steps:
  - get: namespace/${{ namespace }}
    subresource: status
    match: {status: {phase: Active}}
  - use: ../fixtures/status-conditions.yaml
    with: {target: "namespace/${{ namespace }}"}
