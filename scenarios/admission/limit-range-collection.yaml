title: LimitRanges are listed across namespaces, patched, and deleted by label
upstream: "[sig-scheduling] LimitRange should list, patch and delete a LimitRange by collection"
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ namespace }}-other"}}
  - create:
      - apiVersion: v1
        kind: LimitRange
        metadata: {name: sizes, labels: {trial: "${{ namespace }}"}}
        spec: &spec {limits: [{type: Container, min: {cpu: 20m}}]}
      - apiVersion: v1
        kind: LimitRange
        metadata: {name: sizes, namespace: "${{ namespace }}-other", labels: {trial: "${{ namespace }}"}}
        spec: *spec
  - get: limitranges
    all-namespaces: true
    selector: trial=${{ namespace }}
    that: size(objects) == 2
  - patch: limitrange/sizes
    merge: {spec: {limits: [{type: Container, min: {cpu: 5m}}]}}
    match: {spec: {limits: [{min: {cpu: 5m}}]}}
  - delete: limitranges
    selector: trial=${{ namespace }}
    collection: true
  - get: limitranges
    all-namespaces: true
    selector: trial=${{ namespace }}
    that: objects.map(it, it.metadata.namespace) == [namespace + '-other']
