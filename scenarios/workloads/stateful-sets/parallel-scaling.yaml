title: A Parallel StatefulSet scales up and down without waiting for unready pods
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality Burst scaling should run to completion even with unhealthy pods"
vars: {policy: Parallel}
steps:
  - create: fixtures/gated.yaml
    template: true
  - scale: statefulset/web
    replicas: 3
  - expect: pods
    count: 3
    condition: {Ready: false}
  - scale: statefulset/web
    replicas: 1
  - expect: pods
    count: 1
    match: {metadata: {name: web-0}}
