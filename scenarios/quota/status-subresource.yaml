title: A quota's status follows its spec, and a write to the status leaves the spec alone
upstream: "[sig-api-machinery] ResourceQuota should apply changes to a resourcequota status"
vars:
  raised: {cpu: "2", memory: 1Gi}
steps:
  - {create: fixtures/compute.yaml, template: true}
  - replace:
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: compute}
      status: {hard: {cpu: 500m, memory: 500Mi}, used: {cpu: 1m, memory: "0"}}
    subresource: status
    resource-version: latest
    match: {status: {used: {cpu: 1m}}}
    that: object.status.hard == object.spec.hard
  - patch: resourcequota/compute
    merge: {spec: {hard: "${{ raised }}"}}
    match: {spec: {hard: "${{ raised }}"}}
  - patch: resourcequota/compute
    subresource: status
    merge: {status: {hard: "${{ raised }}"}}
  - get: resourcequota/compute
    subresource: status
    match: {spec: {hard: "${{ raised }}"}, status: {hard: "${{ raised }}"}}
  # The controller puts this right only at its next full pass, so no step may follow that waits for it.
  - patch: resourcequota/compute
    subresource: status
    merge: {spec: {hard: {cpu: "9"}}, status: {hard: {cpu: "9"}}}
    match: {spec: {hard: "${{ raised }}"}, status: {hard: {cpu: "9"}}}
