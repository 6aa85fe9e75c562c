title: A Secret's keys are files, and a Secret of the same name in another namespace plays no part
upstream:
  - "[sig-storage] Projected secret should be consumable from pods in volume"
  - "[sig-storage] Projected secret should be consumable from pods in volume with defaultMode set"
  - "[sig-storage] Projected secret should be consumable from pods in volume with mappings and Item Mode set"
  - "[sig-storage] Projected secret should be consumable in multiple volumes in a pod"
  - "[sig-storage] Secrets should be able to mount in a volume regardless of a different secret existing with same name in different namespace"
  - "[sig-storage] Secrets should be consumable from pods in volume"
  - "[sig-storage] Secrets should be consumable from pods in volume with defaultMode set"
  - "[sig-storage] Secrets should be consumable from pods in volume with mappings"
  - "[sig-storage] Secrets should be consumable in multiple volumes in a pod"
timeout: 2m
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ namespace }}-other"}}
  - create:
      - ../fixtures/door.yaml
      - {apiVersion: v1, kind: Secret, metadata: {name: door, namespace: "${{ namespace }}-other"}, stringData: {password: not-this-one}}
  - use: fixtures/read-files.yaml
    with:
      security: {}
      volumes:
        - {name: default, secret: {secretName: door}}
        - {name: item-mode, secret: {secretName: door, items: [{key: password, path: a/b, mode: 0400}]}}
        - {name: mapped, secret: {secretName: door, items: [{key: password, path: a/b}]}}
        - {name: mode, secret: {secretName: door, defaultMode: 0400}}
        - {name: projected-default, projected: {sources: [{secret: {name: door}}]}}
        - {name: projected-item-mode, projected: {sources: [{secret: {name: door, items: [{key: password, path: a/b, mode: 0400}]}}]}}
        - {name: projected-mode, projected: {defaultMode: 0400, sources: [{secret: {name: door}}]}}
      files:
        - default/password 644 open-sesame
        - item-mode/a/b 400 open-sesame
        - mapped/a/b 644 open-sesame
        - mode/password 400 open-sesame
        - projected-default/password 644 open-sesame
        - projected-item-mode/a/b 400 open-sesame
        - projected-mode/password 400 open-sesame
