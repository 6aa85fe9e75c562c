title: With the right Accept header, two requests list every built-in resource
upstream: "[sig-api-machinery] AggregatedDiscovery should support raw aggregated discovery endpoint Accept headers"
kubernetes: ">=1.30"
vars:
  aggregated: {Accept: "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"}
steps:
  - request: GET /api
    headers: ${{ aggregated }}
    match: {kind: APIGroupDiscoveryList}
    save: {core: "object.items[0].versions[0].resources.map(it, it.resource)"}
  - request: GET /apis
    headers: ${{ aggregated }}
    save:
      named: >-
        object.items.map(group, group.versions.map(version,
          version.?resources.orValue([]).map(it, it.resource + '.' + group.metadata.name))).flatten(2)
  - use: fixtures/complete.yaml
    with: {found: "${{ core + named }}"}
