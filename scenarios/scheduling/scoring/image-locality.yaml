title: The scheduler prefers the node that already has a pod's large image
needs: [own-cluster]
exclusive: true
steps:
  - use: fixtures/two-nodes.yaml
    with:
      room: {cpu: 64, memory: 64Gi, pods: 50}
      images: [{names: ["example.invalid/${{ namespace }}:1"], sizeBytes: 5000000000}]
  - use: fixtures/pods.yaml
    with: {count: 8, group: free, selector: {trial: "${{ namespace }}"}, requests: {}}
  - {get: pods, selector: group=free, match: {spec: {nodeName: "${{ namespace }}-b"}}}
