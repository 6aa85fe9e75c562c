title: VolumeAttachments support every API operation, and are deleted together
upstream: "[sig-storage] VolumeAttachment Conformance should run through the lifecycle of a VolumeAttachment"
vars:
  spec: {attacher: nobody.example.com, nodeName: "${{ namespace }}", source: {persistentVolumeName: "${{ namespace }}"}}
steps:
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: volumeattachments.storage.k8s.io
      sample: {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: "${{ namespace }}"}, spec: "${{ spec }}"}
  - each: [a, b]
    create: {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: "${{ namespace }}-${{ item }}"}, spec: "${{ spec }}"}
  - each: [a, b]
    edit: volumeattachment/${{ namespace }}-${{ item }}
    merge: {metadata: {labels: {pair: "${{ namespace }}"}}}
    match: {metadata: {labels: {pair: "${{ namespace }}"}}}
  - delete: volumeattachments
    selector: pair=${{ namespace }}
    collection: true
  - expect: volumeattachments
    selector: pair=${{ namespace }}
    absent: true
