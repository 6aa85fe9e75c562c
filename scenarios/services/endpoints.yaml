title: A Service's endpoints are the ready pods that it selects
tags: [core]
steps:
  - apply:
      - ../fixtures/web.yaml
      - {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: NodePort, selector: {app: web}, ports: [{port: 80}]}}
  - get: service/web
    snapshot: {name: service, only: [spec]}
  - expect: endpointslices
    selector: kubernetes.io/service-name=web
    that: size(object.endpoints) == 2 && object.endpoints.all(e, e.conditions.ready)
    snapshot: {name: slice, omit: [metadata.managedFields, metadata.annotations]}
