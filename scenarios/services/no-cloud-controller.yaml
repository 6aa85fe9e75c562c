title: With no cloud controller, a LoadBalancer gets a node port and no address
needs: [own-cluster]
steps:
  - create: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, ports: [{port: 80}]}}
    that: object.spec.ports[0].nodePort > 0
  - expect: service/web
    that: "!has(object.status.loadBalancer.ingress) && !has(object.metadata.finalizers)"
    holds: 1s
