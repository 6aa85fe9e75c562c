title: A quota holds a pod's requests while it lives, and refuses a pod that asks for more than is left
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and capture the life of a pod."
vars:
  hard: {pods: "5", cpu: 100m, memory: 100Mi, ephemeral-storage: 100Mi, requests.example.com/dongle: "3"}
  none: {pods: "0", cpu: "0", memory: "0", ephemeral-storage: "0", requests.example.com/dongle: "0"}
  spec:
    containers:
      - name: main
        image: registry.k8s.io/pause:3.10
        resources:
          requests: {cpu: 60m, memory: 20Mi, ephemeral-storage: 30Mi}
          limits: {example.com/dongle: 1}
steps:
  - create: {apiVersion: v1, kind: ResourceQuota, metadata: {name: limits}, spec: {hard: "${{ hard }}"}}
  - expect: resourcequota/limits
    match: {status: {hard: "${{ hard }}", used: "${{ none }}"}}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: first}, spec: "${{ spec }}"}
  - create: {apiVersion: v1, kind: Pod, metadata: {name: second}, spec: "${{ spec }}"}
    fails: {code: 403, message: "exceeded quota: limits, requested: cpu=60m"}
  - title: A pod cannot lower its requests to get round the quota
    patch: pod/first
    strategic: {spec: {containers: [{name: main, resources: {requests: {cpu: 10m}}}]}}
    fails: Invalid
  - expect: resourcequota/limits
    match: {status: {used: {pods: "1", cpu: 60m, memory: 20Mi, ephemeral-storage: 30Mi, requests.example.com/dongle: "1"}}}
  - {use: ../fixtures/caught-up.yaml, with: {quota: limits}}
  - delete: pod/first
  - expect: resourcequota/limits
    match: {status: {used: "${{ none }}"}}
