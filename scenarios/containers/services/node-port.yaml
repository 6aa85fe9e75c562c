title: A NodePort Service answers by name, at its cluster address and on the nodes
upstream: "[sig-network] Services should be able to create a functioning NodePort service"
timeout: 2m
steps:
  - create: ../../fixtures/hello.yaml
  - create: {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {type: NodePort, selector: {app: hello}, ports: [{port: 80, targetPort: 8080}]}}
    save: {spec: object.spec}
  - use: ../fixtures/client.yaml
  - use: ../fixtures/node-addresses.yaml
  - use: ../fixtures/reaches.yaml
    with: {addresses: "${{ ['shop', spec.clusterIP] + hosts.map(host, host + ':' + string(spec.ports[0].nodePort)) }}"}
