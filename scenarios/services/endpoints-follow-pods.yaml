title: A Service's endpoints follow its pods as they come and go
upstream: "[sig-network] Services should serve a basic endpoint from pods"
vars:
  port: {containerPort: 8080}
steps:
  - create: {apiVersion: v1, kind: Service, metadata: {name: server}, spec: {selector: {app: server}, ports: [{port: 8080}]}}
  - {use: fixtures/serves.yaml, with: {targets: []}}
  - {use: fixtures/server.yaml, with: {name: a}}
  - {use: fixtures/serves.yaml, with: {targets: ["a:8080"]}}
  - {use: fixtures/server.yaml, with: {name: b}}
  - {use: fixtures/serves.yaml, with: {targets: ["a:8080", "b:8080"]}}
  - delete: pod/b
  - {use: fixtures/serves.yaml, with: {targets: ["a:8080"]}}
  - delete: pod/a
  - {use: fixtures/serves.yaml, with: {targets: []}}
