title: EndpointSlices support every API operation
upstream: "[sig-network] EndpointSlice should support creating EndpointSlice API operations"
steps:
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: endpointslices.discovery.k8s.io
      sample:
        apiVersion: discovery.k8s.io/v1
        kind: EndpointSlice
        metadata: {name: by-hand}
        addressType: IPv4
        endpoints: [{addresses: [192.0.2.1]}]
        ports: [{port: 80}]
