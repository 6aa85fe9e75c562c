title: Pods resolve the API server's Service by its short and its full names
upstream: "[sig-network] DNS should provide DNS for the cluster"
timeout: 2m
steps:
  - use: ../fixtures/client.yaml
  - get: service/kubernetes
    namespace: default
    save: {address: object.spec.clusterIP}
  - use: ../fixtures/resolves.yaml
    with: {record: a, name: "kubernetes.${{ zone.replace(namespace, 'default') }}", answer: "${{ address }}"}
  - title: nslookup skips the search path for a name with a dot, and ping tells what the C library found
    exec: pod/client
    each: [kubernetes.default, kubernetes.default.svc]
    command: [sh, -c, "ping -c1 -W1 ${{ item }}; true"]
    retry: true
    contains: (${{ address }})
