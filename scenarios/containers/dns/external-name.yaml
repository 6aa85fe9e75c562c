title: An ExternalName Service is a CNAME that follows its spec, until it gets an address
upstream: "[sig-network] DNS should provide DNS for ExternalName services"
timeout: 2m
steps:
  - create: {apiVersion: v1, kind: Service, metadata: {name: alias}, spec: {type: ExternalName, externalName: one.example.com}}
  - use: ../fixtures/client.yaml
  - use: ../fixtures/resolves.yaml
    with: {record: cname, name: "alias.${{ zone }}", answer: one.example.com}
  - patch: service/alias
    merge: {spec: {externalName: two.example.com}}
  - use: ../fixtures/resolves.yaml
    with: {record: cname, name: "alias.${{ zone }}", answer: two.example.com}
  - patch: service/alias
    merge: {spec: {type: ClusterIP, externalName: null, ports: [{port: 80}]}}
    save: {address: object.spec.clusterIP}
  - use: ../fixtures/resolves.yaml
    with: {record: a, name: "alias.${{ zone }}", answer: "${{ address }}"}
