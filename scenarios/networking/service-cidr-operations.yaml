title: ServiceCIDRs and their status support every API operation
upstream: "[sig-network] ServiceCIDR and IPAddress API should support ServiceCIDR API operations"
kubernetes: ">=1.33"
# The controller holds a deleted range for ten seconds.
tags: [slow]
# Somebody's Service could be given an address from these ranges. On an IPv4 cluster none is.
needs: own-cluster
steps:
  - create: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: "${{ namespace }}-a"}, spec: {cidrs: ["2001:db8:a::/120"]}}
  - expect: servicecidr/${{ namespace }}-a
    condition: Ready
  - use: ../fixtures/status-conditions.yaml
    with: {target: "servicecidr/${{ namespace }}-a"}
  - delete: servicecidr/${{ namespace }}-a
    wait: false
  - use: ../fixtures/api-operations.yaml
    with:
      resource: servicecidrs.networking.k8s.io
      sample: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: "${{ namespace }}-b"}, spec: {cidrs: ["2001:db8:b::/120"]}}
