title: Two objects can each pass a dry run when the quota has room for one
vars:
  both:
    - {apiVersion: v1, kind: Secret, metadata: {name: one}}
    - {apiVersion: v1, kind: Secret, metadata: {name: two}}
steps:
  - apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: one-secret}, spec: {hard: {secrets: 1}}}
  - {apply: "${{ both }}", dry-run: true}
  - apply: ${{ both[0] }}
  - {apply: "${{ both[1] }}", fails: {code: 403, message: exceeded quota}}
