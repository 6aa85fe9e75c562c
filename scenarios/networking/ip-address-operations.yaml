title: IPAddresses support every API operation
upstream: "[sig-network] ServiceCIDR and IPAddress API should support IPAddress API operations"
kubernetes: ">=1.33"
exclusive: true
steps:
  - use: ../fixtures/api-operations.yaml
    with:
      resource: ipaddresses.networking.k8s.io
      sample:
        apiVersion: networking.k8s.io/v1
        kind: IPAddress
        # An address kept for documentation, which no Service has.
        metadata: {name: 192.0.2.77}
        spec: {parentRef: {group: example.com, resource: gateways, namespace: "${{ namespace }}", name: edge}}
