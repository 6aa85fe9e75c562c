title: diff exits 0 for no difference, 1 for one and 2 for an error, and changes nothing
steps:
  - create: ../fixtures/settings.yaml
    save: {before: object}
  - kubectl: diff -f -
    stdin: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: ${{ toJson(item.data) }}
    each:
      - {data: {colour: blue}, exit: 0, says: ""}
      - {data: {colour: green}, exit: 1, says: "+  colour: green"}
      - {data: {not a key: blue}, exit: 2, says: Invalid value}
    exit: ${{ item.exit }}
    that: (stdout + stderr).contains(item.says)
  - get: configmap/settings
    that: object == before
