title: A core Event can be found across namespaces, patched, updated and deleted
upstream: "[sig-instrumentation] Events should manage the lifecycle of an event"
steps:
  - create:
      apiVersion: v1
      kind: Event
      metadata: {name: rang, labels: {run: "${{ namespace }}"}}
      involvedObject: {kind: Bell, name: front, namespace: "${{ namespace }}"}
      message: It rang
  - get: events
    all-namespaces: true
    selector: run=${{ namespace }}
    that: objects.map(it, it.message) == ['It rang']
  - patch: event/rang
    strategic: {message: It rang twice}
  - get: event/rang
    match: {message: It rang twice}
  - edit: event/rang
    merge: {series: {count: 9, lastObservedTime: "2020-01-01T00:00:00.000000Z"}}
  - get: event/rang
    match: {series: {count: 9, lastObservedTime: "2020-01-01T00:00:00.000000Z"}}
  - delete: event/rang
  - expect: events
    all-namespaces: true
    selector: run=${{ namespace }}
    absent: true
