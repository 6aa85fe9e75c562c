title: Leases are created, replaced, patched, listed and deleted
upstream: "[sig-node] Lease lease API should be available"
vars:
  first: {holderIdentity: ann, leaseDurationSeconds: 30, acquireTime: "2024-01-01T00:00:00.000001Z", leaseTransitions: 0}
  second: {holderIdentity: bob, leaseDurationSeconds: 60, renewTime: "2024-01-01T00:01:00.000001Z", leaseTransitions: 1}
steps:
  - create: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: leader}, spec: "${{ first }}"}
  - get: lease/leader
    that: object.spec == first
  - replace: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: leader}, spec: "${{ second }}"}
    resource-version: latest
  - get: lease/leader
    that: object.spec == second
  - patch: lease/leader
    merge: {spec: {holderIdentity: cat, leaseTransitions: 2}}
  - get: lease/leader
    match: {spec: {holderIdentity: cat, leaseTransitions: 2, leaseDurationSeconds: 60}}
  - create: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: spare, labels: {role: spare}}}
  - get: leases
    that: objects.map(it, it.metadata.name) == ['leader', 'spare']
  - delete: leases
    selector: role=spare
    collection: true
  - get: leases
    that: objects.map(it, it.metadata.name) == ['leader']
  - delete: lease/leader
  - get: lease/leader
    fails: NotFound
