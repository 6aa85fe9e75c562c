title: A new template takes over from a rollout that has not finished
upstream: "[sig-apps] Deployment deployment should support rollover"
steps:
  - create: ../../fixtures/web.yaml
  - expect: deployment/web
    ready: true
  - patch: deployment/web
    each: [stuck, stuck-again]
    merge:
      spec:
        strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
        template:
          metadata: {labels: {release: "${{ item }}"}}
          spec: {readinessGates: [{conditionType: example.com/open}]}
  - expect: pods
    selector: release=stuck-again
    condition: {Ready: false}
  - patch: deployment/web
    merge: {spec: {template: {metadata: {labels: {release: good}}, spec: {readinessGates: null}}}}
  - expect: pods
    count: 2
    ready: true
    match: {metadata: {labels: {release: good}}}
  - expect: replicasets
    selector: release!=good
    count: 3
    match: {spec: {replicas: 0}}
