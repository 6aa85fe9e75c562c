title: StorageClasses support every API operation
upstream: "[sig-storage] StorageClasses CSI Conformance should run through the lifecycle of a StorageClass"
steps:
  - use: ../fixtures/api-operations.yaml
    with:
      resource: storageclasses.storage.k8s.io
      sample:
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata: {name: "${{ namespace }}"}
        provisioner: example.com/nobody
