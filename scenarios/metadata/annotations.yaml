title: An annotation takes text that a label refuses, and cannot be selected
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: noted, annotations: {team: shop, note: "Two words!"}}}
  - patch: configmap/noted
    merge: {metadata: {labels: {note: "Two words!"}}}
    fails: {code: 422, message: metadata.labels}
  - {get: configmaps, selector: team=shop, that: size(objects) == 0}
  - request: GET /api/v1/namespaces/${{ namespace }}/configmaps?fieldSelector=metadata.annotations.team=shop
    fails: {code: 400, message: metadata.annotations.team}
