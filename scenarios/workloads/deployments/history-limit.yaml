title: A Deployment keeps only as many old ReplicaSets as revisionHistoryLimit says
upstream: "[sig-apps] Deployment deployment should delete old replica sets"
steps:
  - create: ../fixtures/deployment.yaml
  - patch: deployment/web
    each: [second, third]
    merge: {spec: {template: {metadata: {labels: {release: "${{ item }}"}}}}}
  - expect: deployment/web
    ready: true
  - expect: replicasets
    count: 3
  - patch: deployment/web
    merge: {spec: {revisionHistoryLimit: 1}}
  - expect: replicasets
    count: 2
    that: object.metadata.labels.release in ['second', 'third']
  - patch: deployment/web
    merge: {spec: {revisionHistoryLimit: 0}}
  - expect: replicasets
    count: 1
    match: {metadata: {labels: {release: third}}}
