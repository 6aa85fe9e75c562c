title: RuntimeClasses are in discovery and take every operation
upstream: "[sig-node] RuntimeClass should support RuntimeClasses API operations"
steps:
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: runtimeclasses.node.k8s.io
      sample: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: "${{ namespace }}"}, handler: runc}
