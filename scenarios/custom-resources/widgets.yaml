title: A custom resource is defaulted, validated and garbage collected
tags: [core]
steps:
  - apply:
      - ../fixtures/widgets.yaml
      - {apiVersion: example.com/v1, kind: Widget, metadata: {name: small}, spec: {}}
  - get: widgets.example.com/small
    save: {owner: object.metadata.uid}
    snapshot: {name: defaulted, omit: [metadata.managedFields]}
  - patch: widget/small
    merge: {spec: {size: 0}}
    fails: Invalid
    snapshot: too-small
  - patch: widget/small
    subresource: status
    merge: {status: {conditions: [{type: Ready, status: "True"}]}}
  - expect: widget/small
    ready: true
  - create:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: part
        ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: small, uid: "${{ owner }}"}]
  - delete: widget/small
  # Outside `local`, the garbage collector learns of a new kind within a minute or so.
  - expect: configmap/part
    absent: true
    timeout: 2m
