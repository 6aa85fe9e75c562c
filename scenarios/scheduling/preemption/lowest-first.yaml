title: Preemption takes the pods of lowest priority first, and no more than it must
upstream: "[sig-scheduling] SchedulerPreemption PreemptionExecutionPath runs ReplicaSets to verify preemption running path"
needs: own-cluster
timeout: 1m
steps:
  - use: ../../fixtures/pick-node.yaml
  - create: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: "${{ namespace }}-${{ item }}"}, value: "${{ item }}"}
    each: [1, 2, 3, 4]
  - create: &replica-set
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: "level-${{ item.level }}"}
      spec:
        replicas: ${{ item.replicas }}
        selector: {matchLabels: {level: "${{ string(item.level) }}"}}
        template:
          metadata: {labels: {level: "${{ string(item.level) }}"}}
          spec:
            priorityClassName: ${{ namespace }}-${{ item.level }}
            nodeSelector: ${{ on_node }}
            containers:
              - name: main
                image: registry.k8s.io/pause:3.10
                resources: {limits: {cpu: "${{ int(quantity(node.status.allocatable.cpu)) * 10 * item.percent }}m"}}
    # The shares leave up to 14% of the node to its own pods.
    each:
      - {level: 1, replicas: 2, percent: 16}
      - {level: 2, replicas: 2, percent: 16}
      - {level: 3, replicas: 1, percent: 16}
  - expect: replicasets
    ready: true
  - create: *replica-set
    each: [{level: 4, replicas: 1, percent: 54}]
  - expect: replicasets
    that: objects.map(it, it.status.?readyReplicas.orValue(0)) == [0, 1, 1, 1]
