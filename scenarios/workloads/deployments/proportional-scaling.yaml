title: Scaling in the middle of a rollout grows the old and the new ReplicaSet in proportion
upstream: "[sig-apps] Deployment deployment should support proportional scaling"
steps:
  - create: ../../fixtures/web.yaml
  - expect: deployment/web
    ready: true
  - title: Start a rollout whose pods never become ready
    patch: deployment/web
    merge:
      spec:
        strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
        template:
          metadata: {labels: {release: stuck}}
          spec: {readinessGates: [{conditionType: example.com/open}]}
  - expect: deployment/web
    match: {status: {replicas: 3, updatedReplicas: 1}}
  - scale: deployment/web
    replicas: 5
  - expect: replicasets
    selector: "!release"
    match: {spec: {replicas: 4}}
  - expect: replicasets
    selector: release=stuck
    match: {spec: {replicas: 2}}
