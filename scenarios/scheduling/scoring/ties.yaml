title: Between nodes that score the same, the scheduler does not always pick the same one
needs: [own-cluster]
exclusive: true
steps:
  # So large that no pod changes their scores. By chance alone, this fails once in eight million runs.
  - use: fixtures/two-nodes.yaml
    with: {room: {cpu: 10000, memory: 10Ti, pods: 50}, images: []}
  - use: fixtures/pods.yaml
    with: {count: 24, group: free, selector: {trial: "${{ namespace }}"}, requests: {}}
  - get: pods
    selector: group=free
    that: size(objects.map(pod, pod.spec.nodeName).distinct()) == 2
