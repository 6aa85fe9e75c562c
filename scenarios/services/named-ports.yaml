title: Each port of a Service leads to the pods that have a port of its target's name
upstream: "[sig-network] Services should serve multiport endpoints from pods"
steps:
  - create:
      apiVersion: v1
      kind: Service
      metadata: {name: server}
      spec:
        selector: {app: server}
        ports: [{name: web, port: 80, targetPort: web}, {name: admin, port: 81, targetPort: admin}]
  - {use: fixtures/serves.yaml, with: {targets: []}}
  - {use: fixtures/server.yaml, with: {name: a, port: {name: web, containerPort: 8080}}}
  - {use: fixtures/serves.yaml, with: {targets: ["a:8080"]}}
  - {use: fixtures/server.yaml, with: {name: b, port: {name: admin, containerPort: 9090}}}
  - {use: fixtures/serves.yaml, with: {targets: ["a:8080", "b:9090"]}}
  - delete: pod/a
  - {use: fixtures/serves.yaml, with: {targets: ["b:9090"]}}
  - delete: pod/b
  - {use: fixtures/serves.yaml, with: {targets: []}}
