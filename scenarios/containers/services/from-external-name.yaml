title: An ExternalName Service that changes its type gets an address and leads to pods
upstream:
  - "[sig-network] Services should be able to change the type from ExternalName to ClusterIP"
  - "[sig-network] Services should be able to change the type from ExternalName to NodePort"
timeout: 2m
each: [{to: ClusterIP}, {to: NodePort}]
steps:
  - create: ../../fixtures/hello.yaml
  - create: {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {type: ExternalName, externalName: shop.example.com}}
    match: {spec: {clusterIP: null}}
  - patch: service/shop
    merge: {spec: {type: "${{ to }}", externalName: null, selector: {app: hello}, ports: [{port: 80, protocol: TCP, targetPort: 8080}]}}
    save: {spec: object.spec}
  - use: ../fixtures/client.yaml
  - use: ../fixtures/reaches.yaml
    with: {addresses: ["${{ spec.clusterIP }}", shop]}
  - use: ../fixtures/node-addresses.yaml
  - use: ../fixtures/reaches.yaml
    if: to == 'NodePort'
    with: {addresses: "${{ hosts.map(host, host + ':' + string(spec.ports[0].nodePort)) }}"}
