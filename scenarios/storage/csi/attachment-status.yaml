title: A VolumeAttachment starts detached, and its status can be patched and updated
upstream: "[sig-storage] VolumeAttachment Conformance should apply changes to a volumeattachment status"
vars: {target: "volumeattachment/${{ namespace }}"}
steps:
  - create:
      apiVersion: storage.k8s.io/v1
      kind: VolumeAttachment
      metadata: {name: "${{ namespace }}"}
      spec: {attacher: nobody.example.com, nodeName: "${{ namespace }}", source: {persistentVolumeName: "${{ namespace }}"}}
  - patch: ${{ target }}
    merge: {metadata: {labels: {team: red}}}
    match: {metadata: {labels: {team: red}}}
  - get: ${{ target }}
    subresource: status
    match: {status: {attached: false}}
  - use: ../../fixtures/subresource-operations.yaml
    with: {subresource: status, patched: {status: {attached: true}}, updated: {status: {attached: false}}}
  - delete: ${{ target }}
  - {get: "${{ target }}", fails: NotFound}
