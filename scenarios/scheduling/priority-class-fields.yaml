title: A PriorityClass's description can be changed, and its value and preemption policy cannot
upstream: "[sig-scheduling] SchedulerPreemption PriorityClass endpoints verify PriorityClass endpoints can be operated with different HTTP methods"
steps:
  - create:
      apiVersion: scheduling.k8s.io/v1
      kind: PriorityClass
      metadata: {name: "${{ namespace }}", labels: {trial: "${{ namespace }}"}}
      value: 10
  - patch: priorityclass/${{ namespace }}
    merge: {description: patched}
    match: {description: patched}
  - edit: priorityclass/${{ namespace }}
    merge: {description: replaced}
  - patch: priorityclass/${{ namespace }}
    each: [{value: 20}, {preemptionPolicy: Never}]
    merge: ${{ item }}
    fails: Invalid
  - edit: priorityclass/${{ namespace }}
    each: [{value: 20}, {preemptionPolicy: Never}]
    merge: ${{ item }}
    fails: Invalid
  - get: priorityclasses
    selector: trial=${{ namespace }}
    match: {value: 10, preemptionPolicy: PreemptLowerPriority, description: replaced}
