title: A disruption budget refuses an eviction that would break it
tags: [core]
steps:
  - apply: ../fixtures/web.yaml
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}
  - expect: deployment/web
    ready: true
  - expect: poddisruptionbudget/web
    ready: true
  - evict: pods
    limit: 1
    fails: TooManyRequests
    snapshot: refused
  - scale: deployment/web
    replicas: 3
  - expect: poddisruptionbudget/web
    match: {status: {disruptionsAllowed: 1}}
  - evict: pods
    limit: 1
