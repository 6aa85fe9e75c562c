title: A quota's limits can be updated, and the quota deleted
upstream: "[sig-api-machinery] ResourceQuota should be able to update and delete ResourceQuota."
steps:
  - {create: fixtures/compute.yaml, template: true}
  - edit: resourcequota/compute
    merge: {spec: {hard: {cpu: "2", memory: 1Gi}}}
  - get: resourcequota/compute
    match: {spec: {hard: {cpu: "2", memory: 1Gi}}}
  - delete: resourcequota/compute
  - get: resourcequota/compute
    fails: NotFound
