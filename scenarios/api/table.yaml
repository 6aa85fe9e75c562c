title: The server builds the table that kubectl prints
steps:
  - create: ../fixtures/pod.yaml
  - expect: pod/solo
    ready: true
  - get: pods
    table: true
    snapshot: {name: pods, only: [columnDefinitions.name, rows.cells]}
