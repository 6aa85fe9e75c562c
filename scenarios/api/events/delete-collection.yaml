title: Events are deleted by label through either API
upstream:
  - "[sig-instrumentation] Events should delete a collection of events"
  - "[sig-instrumentation] Events API should delete a collection of events"
each:
  - {api: core}
  - {api: events}
vars:
  events: "/${{ api == 'core' ? 'api' : 'apis/events.k8s.io' }}/v1/namespaces/${{ namespace }}/events"
steps:
  - each: [old-1, old-2, old-3, new-1]
    use: fixtures/record.yaml
    with: {name: "${{ item }}", batch: "${{ item.split('-')[0] }}"}
  - request: GET ${{ events }}?labelSelector=batch=old
    that: size(object.items) == 3
  - request: DELETE ${{ events }}?labelSelector=batch=old
  - request: GET ${{ events }}?labelSelector=batch=old
    that: size(object.items) == 0
  - request: GET ${{ events }}
    that: object.items.map(it, it.metadata.name) == ['new-1']
