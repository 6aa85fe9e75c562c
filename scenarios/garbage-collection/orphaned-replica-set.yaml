title: An orphaned ReplicaSet loses its owner and keeps its pods
upstream: "[sig-api-machinery] Garbage collector should orphan RS created by deployment when deleteOptions.PropagationPolicy is Orphan"
steps:
  - create: ../fixtures/web.yaml
  - expect: replicasets
    match: {metadata: {ownerReferences: [{kind: Deployment, name: web}]}}
  - expect: pods
    count: 2
    save: {before: "objects.map(it, it.metadata.uid)"}
  - delete: deployment/web
    cascade: orphan
  - expect: replicasets
    count: 1
    match: {metadata: {ownerReferences: [], deletionTimestamp: null}}
  - expect: pods
    count: 2
    match: {metadata: {deletionTimestamp: null}}
    that: object.metadata.uid in before
    holds: 500ms
