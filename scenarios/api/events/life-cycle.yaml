title: An Event of events.k8s.io can be listed, patched, updated and deleted
upstream: "[sig-instrumentation] Events API should ensure that an event can be fetched, patched, deleted, and listed"
vars: {name: rang, batch: "${{ namespace }}"}
steps:
  - {create: fixtures/event.yaml, template: true}
  - get: events.events.k8s.io
    field-selector: reportingController=example.com/bell
    that: objects.map(it, it.note) == ['It rang']
  - title: The note is fixed through this API
    patch: events.events.k8s.io/rang
    merge: {note: It rang twice}
    fails: {code: 422, message: field is immutable}
  - title: The core API calls it the message, and lets it change
    request: PATCH /api/v1/namespaces/${{ namespace }}/events/rang
    body: {message: It rang twice}
  - patch: events.events.k8s.io/rang
    merge: {series: {count: 2, lastObservedTime: "2020-01-01T00:01:00.000000Z"}}
  - get: events.events.k8s.io/rang
    match: {note: It rang twice, series: {count: 2}}
  - edit: events.events.k8s.io/rang
    merge: {series: {count: 9}}
  - get: events.events.k8s.io/rang
    match: {series: {count: 9}}
  - delete: events.events.k8s.io/rang
  - expect: events.events.k8s.io
    all-namespaces: true
    selector: batch=${{ namespace }}
    absent: true
