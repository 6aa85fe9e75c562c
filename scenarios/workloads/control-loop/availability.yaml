title: A Deployment counts each pod as it becomes ready, and replaces a deleted one once, with its spec untouched
steps:
  - create:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 3
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            readinessGates: [{conditionType: example.com/open}]
            containers: [{name: web, image: registry.k8s.io/pause:3.10}]
  - {expect: pods, count: 3, condition: ContainersReady, save: {names: "objects.map(pod, pod.metadata.name)"}}
  - use: fixtures/open-gate.yaml
    each: [1, 2, 3]
    with: {pod: "${{ names[item - 1] }}", available: "${{ item }}"}
  - get: deployment/web
    table: true
    that:
      - object.columnDefinitions.map(column, column.name).slice(0, 4) == ['Name', 'Ready', 'Up-to-date', 'Available']
      - object.rows[0].cells.slice(0, 4) == ['web', '3/3', 3, 3]

  - delete: pod/${{ names[0] }}
  - {expect: deployment/web, match: {status: {replicas: 3, availableReplicas: 2}}}
  - title: The others stay, and the replacement that is not ready gets no twin
    expect: pods
    count: 3
    that: size(objects.filter(pod, pod.metadata.name in names)) == 2
    holds: 300ms
    save: {replacement: "objects.filter(pod, !(pod.metadata.name in names))[0].metadata.name"}
  - use: fixtures/open-gate.yaml
    with: {pod: "${{ replacement }}", available: 3}
  - {get: deployment/web, match: {metadata: {generation: 1}}}
