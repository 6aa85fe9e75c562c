title: The API server is on a loopback port and behind port 443 of its Service, and anybody may read cluster-info
needs: [on-kind]
steps:
  - kubectl: cluster-info --kubeconfig ${{ cluster.kubeconfig }}
    that:
      - stdout.matches('control plane.* is running at .*https://127.0.0.1:\\d+')
      - stdout.matches('CoreDNS.* is running at ')
  - get: service/kubernetes
    namespace: default
    match: {spec: {ports: [{port: 443, targetPort: 6443}]}}
  - request: GET /api/v1/namespaces/kube-public/configmaps/cluster-info
    anonymous: true
    that: fromYaml(object.data.kubeconfig).clusters[0].cluster.server.endsWith(':6443')
