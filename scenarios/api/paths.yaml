title: The core group is under /api and the others under /apis, and a list need not name a namespace
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, labels: {trial: "${{ namespace }}"}}}
  - {request: "GET /api/v1/namespaces/${{ namespace }}/pods", match: {apiVersion: v1, kind: PodList}}
  - {request: "GET /apis/apps/v1/namespaces/${{ namespace }}/deployments", match: {apiVersion: apps/v1, kind: DeploymentList}}
  - {request: GET /api/v1/nodes?limit=1, match: {kind: NodeList}}
  - request: GET /api/v1/configmaps?labelSelector=trial=${{ namespace }}
    match: {items: [{metadata: {name: settings, namespace: "${{ namespace }}"}}]}
  - {request: GET /apis/v1, fails: 404}
  - {request: "GET /api/v1/namespaces/${{ namespace }}/deployments", fails: 404}
  - {request: "GET /api/v1/namespaces/${{ namespace }}/nodes", fails: 404}
