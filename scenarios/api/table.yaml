title: The server builds the table that kubectl prints
tags: [core]
steps:
  - create: ../fixtures/pod.yaml
  - expect: pod/solo
    ready: true
  - get: pods
    table: true
    that:
      - object.columnDefinitions.filter(c, c.priority == 0).map(c, c.name) == ['Name', 'Ready', 'Status', 'Restarts', 'Age']
      - sets.contains(object.columnDefinitions.filter(c, c.priority == 1).map(c, c.name), ['IP', 'Node'])
      - object.rows[0].cells.slice(0, 3) == ['solo', '1/1', 'Running']
    snapshot: {name: pods, only: [columnDefinitions.name, rows.cells]}
