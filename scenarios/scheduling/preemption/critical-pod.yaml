title: A critical pod takes the place of an ordinary one
upstream: "[sig-scheduling] SchedulerPreemption validates lower priority pod preemption by critical pod"
needs: own-cluster
steps:
  - use: ../../fixtures/pick-node.yaml
  - use: fixtures/whole-node.yaml
    with: {name: ordinary, class: ""}
  - expect: pod/ordinary
    ready: true
  - use: fixtures/whole-node.yaml
    with: {name: critical, class: system-cluster-critical}
  - expect: pods
    count: 1
    match: {metadata: {name: critical}, spec: {nodeName: "${{ node.metadata.name }}"}}
