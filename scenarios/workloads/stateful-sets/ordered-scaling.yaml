title: A StatefulSet scales one ordinal at a time, and halts while a pod is unready
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality Scaling should happen in predictable order and halt if any stateful pod is unhealthy"
vars: {policy: OrderedReady}
steps:
  - create: fixtures/gated.yaml
    template: true
  - scale: statefulset/web
    replicas: 3
  - get: pod/web-1
    fails: NotFound
  - use: ../fixtures/gate.yaml
    with: {pod: web-0, open: true}
  - expect: pod/web-1
    condition: ContainersReady
  - get: pod/web-2
    fails: NotFound
  - use: ../fixtures/gate.yaml
    each: [web-1, web-2]
    with: {pod: "${{ item }}", open: true}
  - expect: statefulset/web
    ready: true

  - use: ../fixtures/gate.yaml
    with: {pod: web-0, open: false}
  - expect: statefulset/web
    match: {status: {readyReplicas: 2}}
  - scale: statefulset/web
    replicas: 1
  - get: pods
    that: size(objects) == 3 && !has(object.metadata.deletionTimestamp)
  - watch: pods
    during:
      - use: ../fixtures/gate.yaml
        with: {pod: web-0, open: true}
    sees:
      - {type: DELETED, match: {metadata: {name: web-2}}}
      - {type: MODIFIED, that: "object.metadata.name == 'web-1' && has(object.metadata.deletionTimestamp)"}
      - {type: DELETED, match: {metadata: {name: web-1}}}
