title: CSINodes support every API operation
upstream: "[sig-storage] CSINodes CSI Conformance should run through the lifecycle of a csinode"
steps:
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: csinodes.storage.k8s.io
      sample: {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: "${{ namespace }}"}, spec: {drivers: []}}
