title: A Service that becomes an ExternalName loses its address and resolves to the other name's
upstream: "[sig-network] Services should be able to change the type from ClusterIP to ExternalName"
timeout: 2m
steps:
  - create:
      - {apiVersion: v1, kind: Service, metadata: {name: hello}, spec: {ports: [{port: 80}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {ports: [{port: 80}]}}
    that: isIP(object.spec.clusterIP)
  - use: ../fixtures/client.yaml
  - use: fixtures/become-alias.yaml
