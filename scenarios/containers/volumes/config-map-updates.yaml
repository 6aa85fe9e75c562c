title: Optional volumes follow ConfigMaps that are created, changed and deleted
upstream:
  - "[sig-storage] ConfigMap optional updates should be reflected in volume"
  - "[sig-storage] ConfigMap updates should be reflected in volume"
  - "[sig-storage] Projected configMap optional updates should be reflected in volume"
  - "[sig-storage] Projected configMap updates should be reflected in volume"
tags: [slow]
timeout: 2m
vars:
  volumes:
    - {name: created, configMap: &created {name: created, optional: true}}
    - {name: updated, configMap: &updated {name: updated, optional: true}}
    - {name: deleted, configMap: &deleted {name: deleted, optional: true}}
    - {name: created-projected, projected: {sources: [{configMap: *created}]}}
    - {name: updated-projected, projected: {sources: [{configMap: *updated}]}}
    - {name: deleted-projected, projected: {sources: [{configMap: *deleted}]}}
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${{ item }}"}, data: {a: value-1, b: +extra}}
    each: [updated, deleted]
  - create: fixtures/follower.yaml
    template: true
  - use: fixtures/follower-sees.yaml
    with: {contents: {created: "", updated: value-1+extra, deleted: value-1+extra}}
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: created}, data: {a: value-1}}
  - patch: configmap/updated
    merge: {data: {a: value-2, b: null}}
  - delete: configmap/deleted
  - use: fixtures/follower-sees.yaml
    with: {contents: {created: value-1, updated: value-2, deleted: ""}}
