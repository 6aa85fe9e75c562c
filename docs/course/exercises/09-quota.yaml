title: Bound a namespace
task: Limit the namespace ${{ namespace }} to three pods, and do not disturb the two that it has.
setup:
  - apply: fixtures/web.yaml
checks:
  - title: a quota allows three pods
    points: 2
    hint: A ResourceQuota can count objects as well as CPU and memory.
    expect: resourcequotas
    where: >-
      ["pods", "count/pods"].exists(key, key in object.status.hard && object.status.hard[key] == "3")
  - title: web still has two ready replicas
    guard: true
    expect: deployment/web
    match: {spec: {replicas: 2}}
    ready: true
solutions:
  pods: [{kubectl: create quota small --hard=pods=3}]
  object-count: [{kubectl: create quota small --hard=count/pods=3}]
mistakes:
  scaled:
    steps: [{kubectl: scale deployment web --replicas=3}]
    loses: [a quota allows three pods, web still has two ready replicas]
