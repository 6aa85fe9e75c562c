title: A CRD's schema says which lists and maps merge; unmarked, a list is one field and a map is many
steps:
  - apply: ../fixtures/routes.yaml
    template: true
  - apply:
      apiVersion: ${{ namespace }}.example.com/v1
      kind: Route
      metadata: {name: main}
      plain: [a]
      set: [a]
      keyed: [{name: a, weight: 1}]
      granular: {a: "1"}
      atomic: {a: "1"}
      free: {map: {a: 1}, list: [a]}
    field-manager: alice
  - apply: &second
      apiVersion: ${{ namespace }}.example.com/v1
      kind: Route
      metadata: {name: main}
      plain: [b]
      set: [b]
      keyed: [{name: a, weight: 2}, {name: b, weight: 2}]
      granular: {b: "2"}
      atomic: {b: "2"}
      free: {map: {b: 2}, list: [b]}
    field-manager: bob
    fails: Conflict
    that: >-
      object.details.causes.map(c, c.field).sort() == ['.atomic', '.free.list', '.keyed[name="a"].weight', '.plain']
  - apply: *second
    field-manager: bob
    force-conflicts: true
    match:
      plain: [b]
      set: [a, b]
      keyed: [{name: a, weight: 2}, {name: b, weight: 2}]
      granular: {a: "1", b: "2"}
      atomic: {b: "2"}
      free: {map: {a: 1, b: 2}, list: [b]}
    exact: [atomic]
    unordered: [set]
