title: A pod of higher priority takes the place of a lower one, which is told why
upstream:
  - "[sig-scheduling] SchedulerPreemption validates basic preemption works"
  - "[sig-scheduling] SchedulerPreemption validates pod disruption condition is added to the preempted pod"
needs: own-cluster
steps:
  - use: ../../fixtures/pick-node.yaml
  - create:
      - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: "${{ namespace }}-low"}, value: 1}
      - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: "${{ namespace }}-high"}, value: 2}
  - use: fixtures/whole-node.yaml
    with: {name: low, class: "${{ namespace }}-low"}
  - patch: pod/low
    merge: {metadata: {finalizers: [example.com/look]}}
  - expect: pod/low
    ready: true
  - use: fixtures/whole-node.yaml
    with: {name: high, class: "${{ namespace }}-high"}
  - expect: pod/low
    match: {status: {conditions: [{type: DisruptionTarget, status: "True", reason: PreemptionByScheduler}]}}
    that: has(object.metadata.deletionTimestamp)
  - patch: pod/low
    merge: {metadata: {finalizers: null}}
  - expect: pods
    count: 1
    match: {metadata: {name: high}, spec: {nodeName: "${{ node.metadata.name }}"}}
finally:
  - patch: pod/low
    merge: {metadata: {finalizers: null}}
    ignore-not-found: true
