title: A Deployment can be replaced with no resourceVersion, whatever was written since
steps:
  - create: ../apply/fixtures/idle.yaml
    save: {spec: object.spec}
  - patch: deployment/idle
    merge: {spec: {minReadySeconds: 5}}
  - request: PUT /apis/apps/v1/namespaces/${{ namespace }}/deployments/idle
    body: {metadata: {name: idle}, spec: "${{ spec }}"}
    match: {spec: {minReadySeconds: null}}
