title: A volume and its claim can be patched, updated, deleted, and deleted by label
upstream: "[sig-storage] PersistentVolumes CSI Conformance should run through the lifecycle of a PV and a PVC"
vars:
  both: [pvc/data, "pv/${{ namespace }}"]
  change: {metadata: {labels: {changed: "${{ namespace }}"}}}
steps:
  - use: fixtures/bound-pair.yaml
  - {each: "${{ both }}", patch: "${{ item }}", merge: "${{ change }}", match: "${{ change }}"}
  - {get: "pv/${{ namespace }}", that: object.metadata.uid == volume}
  - {get: pvc/data, that: object.metadata.uid == claim}
  - {each: "${{ both }}", delete: "${{ item }}"}
  - {each: "${{ both }}", get: "${{ item }}", fails: NotFound}

  - use: fixtures/bound-pair.yaml
  - {each: "${{ both }}", edit: "${{ item }}", merge: "${{ change }}", match: "${{ change }}"}
  - delete: persistentvolumeclaims
    selector: changed=${{ namespace }}
    collection: true
  - delete: persistentvolumes
    selector: changed=${{ namespace }}
    collection: true
  - {each: "${{ both }}", expect: "${{ item }}", absent: true}
