title: IngressClasses support every API operation
upstream: "[sig-network] IngressClass API should support creating IngressClass API operations"
steps:
  - use: ../fixtures/api-operations.yaml
    with:
      resource: ingressclasses.networking.k8s.io
      sample:
        apiVersion: networking.k8s.io/v1
        kind: IngressClass
        metadata: {name: "${{ namespace }}"}
        spec: {controller: example.com/nobody}
