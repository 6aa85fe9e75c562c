title: With session affinity a client stays with one pod, and without it meets them all
upstream:
  - "[sig-network] Services should be able to switch session affinity for NodePort service"
  - "[sig-network] Services should be able to switch session affinity for service with type clusterIP"
  - "[sig-network] Services should have session affinity work for NodePort service"
  - "[sig-network] Services should have session affinity work for service with type clusterIP"
timeout: 2m
each: [{exposed: ClusterIP}, {exposed: NodePort}]
steps:
  - create: ../../fixtures/hello.yaml
  - scale: deployment/hello
    replicas: 3
  - create:
      apiVersion: v1
      kind: Service
      metadata: {name: shop}
      spec: {type: "${{ exposed }}", sessionAffinity: ClientIP, selector: {app: hello}, ports: [{port: 80, targetPort: 8080}]}
    save: {spec: object.spec}
  - use: ../fixtures/client.yaml
  - use: ../fixtures/node-addresses.yaml
  - expect: deployment/hello
    ready: true
    save:
      addresses: "['shop', spec.clusterIP] + (exposed == 'NodePort' ? hosts.map(host, host + ':' + string(spec.ports[0].nodePort)) : [])"
  - {use: fixtures/answering-pods.yaml, with: {pods: 1}}
  - patch: service/shop
    merge: {spec: {sessionAffinity: None}}
  - {use: fixtures/answering-pods.yaml, with: {pods: 3}}
  - patch: service/shop
    merge: {spec: {sessionAffinity: ClientIP}}
  - {use: fixtures/answering-pods.yaml, with: {pods: 1}}
