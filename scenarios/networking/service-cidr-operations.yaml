title: ServiceCIDRs and their status support every API operation
upstream: "[sig-network] ServiceCIDR and IPAddress API should support ServiceCIDR API operations"
kubernetes: ">=1.33"
# The controller holds a deleted range for ten seconds.
tags: [slow]
# Somebody's Service could be given an address from the range. On an IPv4 cluster none is.
needs: own-cluster
vars:
  sample:
    apiVersion: networking.k8s.io/v1
    kind: ServiceCIDR
    metadata: {name: "${{ namespace }}"}
    spec: {cidrs: ["2001:db8:77::/120"]}
steps:
  - use: ../fixtures/api-operations.yaml
    with: {resource: servicecidrs.networking.k8s.io, namespaced: false}
  - create: ${{ sample }}
  - expect: servicecidr/${{ namespace }}
    condition: Ready
  - use: ../fixtures/status-conditions.yaml
    with: {target: "servicecidr/${{ namespace }}"}
