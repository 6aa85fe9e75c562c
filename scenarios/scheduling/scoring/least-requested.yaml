title: The scheduler prefers the node of which less is requested, though nothing is in use on either
needs: [own-cluster]
exclusive: true
steps:
  - use: fixtures/two-nodes.yaml
    with: {room: {cpu: 64, memory: 64Gi, pods: 50}, images: []}
  - use: fixtures/pods.yaml
    with: {count: 1, group: large, selector: {side: a}, requests: {cpu: 48, memory: 48Gi}}
  - use: fixtures/pods.yaml
    with: {count: 8, group: free, selector: {trial: "${{ namespace }}"}, requests: {cpu: 125m, memory: 128Mi}}
  - {get: pods, selector: group=free, match: {spec: {nodeName: "${{ namespace }}-b"}}}
