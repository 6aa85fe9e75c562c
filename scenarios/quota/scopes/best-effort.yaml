title: A pod counts against the BestEffort scope or against NotBestEffort, by whether it asks for resources
upstream: "[sig-api-machinery] ResourceQuota should verify ResourceQuota with best effort scope."
steps:
  - create:
      - {apiVersion: v1, kind: ResourceQuota, metadata: {name: best-effort}, spec: {hard: {pods: 5}, scopes: [BestEffort]}}
      - {apiVersion: v1, kind: ResourceQuota, metadata: {name: sized}, spec: {hard: {pods: 5}, scopes: [NotBestEffort]}}
  - expect: resourcequotas
    match: {status: {hard: {pods: "5"}, used: {pods: "0"}}}
  - use: ../fixtures/counted-in-one-scope.yaml
    with:
      spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10}]}
      inside: best-effort
      outside: sized
      used: {pods: "1"}
  - use: ../fixtures/counted-in-one-scope.yaml
    with:
      spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10, resources: {requests: {cpu: 10m}, limits: {cpu: 100m}}}]}
      inside: sized
      outside: best-effort
      used: {pods: "1"}
