title: A Service with a selector gets Endpoints and EndpointSlices for its pods, which go when it does
upstream:
  - "[sig-network] EndpointSlice should create Endpoints and EndpointSlices for Pods matching a Service"
  - "[sig-network] EndpointSlice should create and delete Endpoints and EndpointSlices for a Service with a selector specified"
steps:
  - use: ../fixtures/in-discovery.yaml
    with: {api: discovery.k8s.io/v1, resources: [endpointslices]}
  - create: ../fixtures/pod.yaml
  - use: fixtures/server.yaml
    with: {name: a, port: {containerPort: 8080}}
  - create: {apiVersion: v1, kind: Service, metadata: {name: server}, spec: {selector: {app: server}, ports: [{port: 8080}]}}
  - use: fixtures/serves.yaml
    with: {targets: ["a:8080"]}
  - expect: endpointslices
    match:
      metadata: {labels: {endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}}
      endpoints: [{addresses: ["${{ server.status.podIP }}"], nodeName: "${{ server.spec.nodeName }}"}]
  - delete: service/server
  - expect: ${{ item }}
    each: [endpoints, endpointslices]
    absent: true
