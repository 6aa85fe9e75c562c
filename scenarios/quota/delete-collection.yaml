title: A quota is found by label across namespaces, patched, and deleted by label
upstream: "[sig-api-machinery] ResourceQuota should manage the lifecycle of a ResourceQuota"
steps:
  - {create: fixtures/compute.yaml, template: true}
  - get: resourcequotas
    all-namespaces: true
    selector: run=${{ namespace }}
    that: objects.map(it, it.metadata.name) == ['compute']
  - patch: resourcequota/compute
    strategic: {spec: {hard: {memory: 750Mi}}}
    match: {spec: {hard: {cpu: 500m, memory: 750Mi}}}
  - delete: resourcequotas
    selector: run=${{ namespace }}
    collection: true
  - get: resourcequota/compute
    fails: NotFound
