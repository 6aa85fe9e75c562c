title: A Deployment is created, patched, scaled and deleted
upstream: "[sig-apps] Deployment should run the lifecycle of a Deployment"
steps:
  - create: ../../fixtures/web.yaml
  - expect: deployment/web
    ready: true
    match: {status: {readyReplicas: 2}}
  - patch: deployment/web
    strategic: {metadata: {labels: {tier: front}}, spec: {revisionHistoryLimit: 3}}
    match: {metadata: {labels: {tier: front}}, spec: {revisionHistoryLimit: 3}}
  - scale: deployment/web
    replicas: 1
  - expect: deployment/web
    ready: true
  - get: deployment/web
    subresource: status
    match: {status: {replicas: 1}}
  - patch: deployment/web
    subresource: status
    merge: {status: {readyReplicas: 0, availableReplicas: 0}}
    match: {status: {readyReplicas: 0}}
  - title: The controller puts the status right
    expect: deployment/web
    match: {status: {readyReplicas: 1}}
  - delete: deployment/web
  - get: deployment/web
    fails: NotFound
