title: A pod that fits on no node stays unscheduled
tags: [core]
upstream: "[sig-scheduling] SchedulerPredicates validates resource limits of pods that are allowed to run"
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: giant}
      spec:
        containers: [{name: main, image: registry.k8s.io/pause:3.10, resources: {requests: {cpu: 4000}}}]
  - expect: pod/giant
    condition: {PodScheduled: false}
    that: object.status.conditions[0].message.contains('Insufficient cpu')
    snapshot: {name: pending, only: [status], omit: [status.conditions.message]}
