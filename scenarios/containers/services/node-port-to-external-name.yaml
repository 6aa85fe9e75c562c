title: A NodePort Service that becomes an ExternalName gives up its address and its port
upstream: "[sig-network] Services should be able to change the type from NodePort to ExternalName"
timeout: 2m
steps:
  - create: ../../fixtures/hello.yaml
  - create: {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {type: NodePort, selector: {app: hello}, ports: [{port: 80, targetPort: 8080}]}}
    that: isIP(object.spec.clusterIP)
    save: {port: "object.spec.ports[0].nodePort"}
  - use: ../fixtures/client.yaml
  - use: ../fixtures/node-addresses.yaml
  - use: ../fixtures/reaches.yaml
    with: {addresses: "${{ hosts.map(host, host + ':' + string(port)) }}"}
  - use: fixtures/become-alias.yaml
  - create: {apiVersion: v1, kind: Service, metadata: {name: heir}, spec: {type: NodePort, ports: [{port: 80, nodePort: "${{ port }}"}]}}
