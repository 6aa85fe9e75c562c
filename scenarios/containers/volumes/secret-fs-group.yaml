title: With fsGroup, a user other than root can read a Secret that only its group may read
upstream:
  - "[sig-storage] Projected secret should be consumable from pods in volume as non-root with defaultMode and fsGroup set"
  - "[sig-storage] Secrets should be consumable from pods in volume as non-root with defaultMode and fsGroup set"
timeout: 2m
steps:
  - create: ../fixtures/door.yaml
  - use: fixtures/read-files.yaml
    with:
      security: {runAsUser: 1000, runAsGroup: 1000, fsGroup: 1001}
      volumes:
        - {name: plain, secret: {secretName: door, defaultMode: 0440}}
        - {name: projected, projected: {defaultMode: 0440, sources: [{secret: {name: door}}]}}
      files:
        - plain/password 440 open-sesame
        - projected/password 440 open-sesame
