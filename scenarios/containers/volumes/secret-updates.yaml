title: Optional volumes follow Secrets that are created, changed and deleted
upstream:
  - "[sig-storage] Projected secret optional updates should be reflected in volume"
  - "[sig-storage] Secrets optional updates should be reflected in volume"
tags: [slow]
timeout: 2m
vars:
  volumes:
    - {name: created, secret: {secretName: created, optional: true}}
    - {name: updated, secret: {secretName: updated, optional: true}}
    - {name: deleted, secret: {secretName: deleted, optional: true}}
    - {name: created-projected, projected: {sources: [{secret: {name: created, optional: true}}]}}
    - {name: updated-projected, projected: {sources: [{secret: {name: updated, optional: true}}]}}
    - {name: deleted-projected, projected: {sources: [{secret: {name: deleted, optional: true}}]}}
steps:
  - create: {apiVersion: v1, kind: Secret, metadata: {name: "${{ item }}"}, stringData: {a: first-password}}
    each: [updated, deleted]
  - create: fixtures/follower.yaml
    template: true
  - use: fixtures/follower-sees.yaml
    with: {contents: {created: "", updated: first-password, deleted: first-password}}
  - create: {apiVersion: v1, kind: Secret, metadata: {name: created}, stringData: {a: first-password}}
  - patch: secret/updated
    merge: {stringData: {a: second-password}}
  - delete: secret/deleted
  - use: fixtures/follower-sees.yaml
    with: {contents: {created: first-password, updated: second-password, deleted: ""}}
