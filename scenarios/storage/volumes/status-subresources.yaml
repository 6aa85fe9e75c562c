title: The status of a volume and of its claim can be read, patched and updated
upstream: "[sig-storage] PersistentVolumes CSI Conformance should apply changes to a pv/pvc status"
steps:
  - use: fixtures/bound-pair.yaml
  - each: [pvc/data, "pv/${{ namespace }}"]
    get: ${{ item }}
    subresource: status
    match: {status: {phase: Bound}}
  - use: ../../fixtures/status-conditions.yaml
    with: {target: pvc/data}
  - use: ../../fixtures/subresource-operations.yaml
    with:
      target: pv/${{ namespace }}
      subresource: status
      patched: {status: {reason: Patched, message: by PATCH}}
      updated: {status: {reason: Updated, message: by PUT}}
