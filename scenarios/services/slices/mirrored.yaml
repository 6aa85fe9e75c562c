title: Endpoints that are written by hand are mirrored in an EndpointSlice
upstream: "[sig-network] EndpointSliceMirroring should mirror a custom Endpoints resource through create update and delete"
steps:
  - use: ../../fixtures/in-discovery.yaml
    with: {api: discovery.k8s.io/v1, resources: [endpointslices]}
  - create:
      - {apiVersion: v1, kind: Service, metadata: {name: outside}, spec: {ports: [{port: 80}]}}
      - {apiVersion: v1, kind: Endpoints, metadata: {name: outside}, subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}]}
  - expect: endpointslices
    selector: kubernetes.io/service-name=outside
    match: {endpoints: [{addresses: [192.0.2.1]}], ports: [{port: 80}]}
  - replace: {apiVersion: v1, kind: Endpoints, metadata: {name: outside}, subsets: [{addresses: [{ip: 192.0.2.2}], ports: [{port: 80}]}]}
  - expect: endpointslices
    selector: kubernetes.io/service-name=outside
    that: object.endpoints.map(it, it.addresses) == [['192.0.2.2']]
  - delete: endpoints/outside
  - {expect: endpointslices, absent: true}
