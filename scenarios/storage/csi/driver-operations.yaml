title: CSIDrivers support every API operation, and are listed together
upstream: "[sig-storage] CSIInlineVolumes should run through the lifecycle of a CSIDriver"
steps:
  - each: [a, b]
    create: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: "${{ namespace }}-${{ item }}", labels: {pair: "${{ namespace }}"}}, spec: {}}
  - get: csidrivers
    selector: pair=${{ namespace }}
    that: size(objects) == 2
  - delete: csidriver/${{ namespace }}-a
  - delete: csidrivers
    selector: pair=${{ namespace }}
    collection: true
  - {get: "csidriver/${{ namespace }}-b", fails: NotFound}
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: csidrivers.storage.k8s.io
      sample:
        apiVersion: storage.k8s.io/v1
        kind: CSIDriver
        metadata: {name: "${{ namespace }}"}
        spec: {volumeLifecycleModes: [Ephemeral]}
