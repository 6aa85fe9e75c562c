title: A StatefulSet updates one pod at a time, and knows an earlier template as a rollback
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality should perform rolling updates and roll backs of template modifications"
timeout: 1m
steps:
  - create: ../fixtures/stateful-set.yaml
  - scale: statefulset/web
    replicas: 2
  - expect: statefulset/web
    ready: true
    that: object.status.currentRevision == object.status.updateRevision
    save: {first: object.status.currentRevision}
  - watch: statefulset/web
    always: object.status.readyReplicas >= 1
    during:
      - patch: statefulset/web
        merge: {spec: {template: {metadata: {labels: {release: second}}}}}
    sees:
      - that: object.status.currentRevision == first && object.status.updateRevision != first
      - that: object.status.currentRevision != first && object.status.currentRevision == object.status.updateRevision
  - expect: pods
    count: 2
    ready: true
    match: {metadata: {labels: {release: second}}}
  - patch: statefulset/web
    merge: {spec: {template: {metadata: {labels: {release: null}}}}}
  - expect: statefulset/web
    ready: true
    match: {status: {currentRevision: "${{ first }}", updateRevision: "${{ first }}"}}
  - get: pods
    match: {metadata: {labels: {controller-revision-hash: "${{ first }}", release: null}}}
  - get: controllerrevisions
    that: size(objects) == 2
