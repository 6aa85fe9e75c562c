title: The RuntimeClass plug-in gives a pod its class's overhead and node selector, and refuses a class that is missing
vars:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: solo}
    spec: {runtimeClassName: "${{ namespace }}", containers: [{name: main, image: registry.k8s.io/pause:3.10}]}
steps:
  - create: ${{ pod }}
    dry-run: true
    fails: {code: 403, message: 'RuntimeClass "${{ namespace }}" not found'}
  - create:
      apiVersion: node.k8s.io/v1
      kind: RuntimeClass
      metadata: {name: "${{ namespace }}"}
      handler: sandbox
      overhead: {podFixed: {cpu: 10m}}
      scheduling: {nodeSelector: {example.com/sandbox: "true"}}
  - create: ${{ pod }}
    dry-run: true
    retry: true
    match: {spec: {overhead: {cpu: 10m}, nodeSelector: {example.com/sandbox: "true"}}}
