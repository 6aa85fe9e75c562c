title: A Service's status can be read, patched and updated, and the Service patched
upstream: "[sig-network] Services should complete a service status lifecycle"
steps:
  - create:
      apiVersion: v1
      kind: Service
      metadata: {name: front}
      # No controller serves this class, so the status is ours to write.
      spec: {type: LoadBalancer, loadBalancerClass: example.com/nobody, allocateLoadBalancerNodePorts: false, ports: [{port: 80}]}
  - use: ../fixtures/subresource-operations.yaml
    with:
      target: service/front
      subresource: status
      patched: {status: {loadBalancer: {ingress: [{hostname: one.example.com}]}}}
      updated: {status: {loadBalancer: {ingress: [{hostname: two.example.com}]}}}
  - patch: service/front
    strategic: {metadata: {labels: {team: red}}}
  - get: service/front
    match: {metadata: {labels: {team: red}}, status: {loadBalancer: {ingress: [{hostname: two.example.com}]}}}
