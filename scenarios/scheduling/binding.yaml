title: The scheduler gives a new pod a node and records an event, and the pod then gets an address
steps:
  - watch: pod/solo
    during:
      - create: ../fixtures/pod.yaml
      - {expect: pod/solo, ready: true, save: {node: object.spec.nodeName}}
    sees:
      - {type: ADDED, match: {spec: {nodeName: null}, status: {phase: Pending}}}
      - {type: MODIFIED, that: has(object.spec.nodeName)}
      - {type: MODIFIED, that: has(object.status.podIP)}
  - expect: events
    field-selector: reason=Scheduled
    that: object.message.endsWith('/solo to ' + node)
