title: A new CRD shows in aggregated discovery, to a raw request and to kubectl
upstream:
  - "[sig-api-machinery] AggregatedDiscovery should support raw aggregated discovery request for CRDs"
  - "[sig-api-machinery] AggregatedDiscovery should support aggregated discovery interface for CRDs"
kubernetes: ">=1.30"
vars:
  group: ${{ namespace }}.example.com
  schema: {type: object}
steps:
  - {create: ../../custom-resources/fixtures/gadgets.yaml, template: true}
  - request: GET /apis
    headers: {Accept: "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"}
    retry: true
    match:
      items:
        - metadata: {name: "${{ group }}"}
          versions: [{version: v1, resources: [{resource: gadgets, scope: Namespaced, responseKind: {kind: Gadget}}]}]
  - kubectl: api-resources --output=name -v=6
    retry: true
    contains: gadgets.${{ group }}
    that: stderr.contains('/apis?') && !stderr.contains('/apis/' + group)
