title: CSIStorageCapacities support every API operation
upstream: "[sig-storage] CSIStorageCapacity should support CSIStorageCapacities API operations"
steps:
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: csistoragecapacities.storage.k8s.io
      sample:
        apiVersion: storage.k8s.io/v1
        kind: CSIStorageCapacity
        metadata: {name: shelf}
        storageClassName: ${{ namespace }}
        capacity: 1Gi
