title: The kubernetes Service has the same API servers in its Endpoints and in its EndpointSlices
upstream: "[sig-network] EndpointSlice should have Endpoints and EndpointSlices pointing to API Server"
# An API server on loopback publishes no address.
needs: containers
steps:
  - use: ../../fixtures/in-discovery.yaml
    with: {api: discovery.k8s.io/v1, resources: [endpointslices]}
  - {get: service/kubernetes, namespace: default, match: {metadata: {labels: {component: apiserver}}}}
  - get: endpoints/kubernetes
    namespace: default
    that: size(object.subsets[0].addresses) > 0
    save: {servers: "object.subsets[0].addresses.map(it, it.ip)"}
  - get: endpointslices
    namespace: default
    selector: kubernetes.io/service-name=kubernetes
    that: sets.equivalent(objects.map(slice, slice.endpoints.map(it, it.addresses[0])).flatten(), servers)
