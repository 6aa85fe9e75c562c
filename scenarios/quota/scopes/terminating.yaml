title: A pod counts against the Terminating scope or against NotTerminating, by whether it has a deadline
upstream: "[sig-api-machinery] ResourceQuota should verify ResourceQuota with terminating scopes."
vars:
  hard: {pods: "5", requests.cpu: 500m, requests.memory: 500Mi, limits.cpu: 900m, limits.memory: 900Mi}
  used: {pods: "1", requests.cpu: 10m, requests.memory: 20Mi, limits.cpu: 100m, limits.memory: 64Mi}
  containers:
    - name: main
      image: registry.k8s.io/pause:3.10
      resources: {requests: {cpu: 10m, memory: 20Mi}, limits: {cpu: 100m, memory: 64Mi}}
steps:
  - create:
      - {apiVersion: v1, kind: ResourceQuota, metadata: {name: timed}, spec: {hard: "${{ hard }}", scopes: [Terminating]}}
      - {apiVersion: v1, kind: ResourceQuota, metadata: {name: endless}, spec: {hard: "${{ hard }}", scopes: [NotTerminating]}}
  - expect: resourcequotas
    match: {status: {hard: "${{ hard }}"}}
    that: hard.all(name, object.status.used[name] == '0')
  - use: ../fixtures/counted-in-one-scope.yaml
    with: {spec: {containers: "${{ containers }}"}, inside: endless, outside: timed}
  - use: ../fixtures/counted-in-one-scope.yaml
    with: {spec: {containers: "${{ containers }}", activeDeadlineSeconds: 3600}, inside: timed, outside: endless}
