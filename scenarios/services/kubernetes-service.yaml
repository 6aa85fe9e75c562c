title: The kubernetes Service offers HTTPS, and shows in a list of all namespaces
upstream:
  - "[sig-network] Services should provide secure master service"
  - "[sig-network] Services should find a service from listing all namespaces"
steps:
  # A new API server makes it only after it has become ready.
  - expect: service/kubernetes
    namespace: default
    match: {spec: {ports: [{name: https, port: 443}]}}
  - request: GET /api/v1/services
    match: {items: [{metadata: {name: kubernetes, namespace: default}}]}
