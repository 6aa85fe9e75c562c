title: A pod that selects a label which no node has stays unscheduled
upstream: "[sig-scheduling] SchedulerPredicates validates that NodeSelector is respected if not matching"
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: picky}
      spec:
        nodeSelector: {example.com/disk: "${{ namespace }}"}
        containers: [{name: main, image: registry.k8s.io/pause:3.10}]
  - expect: pod/picky
    match: {spec: {nodeName: null}, status: {conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}]}}
    that: object.status.conditions[0].message.contains('node affinity/selector')
