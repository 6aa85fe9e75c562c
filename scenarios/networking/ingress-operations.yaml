title: Ingresses and their status support every API operation
upstream: "[sig-network] Ingress API should support creating Ingress API operations"
vars:
  sample:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: shop}
    spec:
      # No controller serves this class, so the status is ours to write.
      ingressClassName: ${{ namespace }}
      rules:
        - host: shop.example.com
          http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
steps:
  - use: ../fixtures/api-operations.yaml
    with: {resource: ingresses.networking.k8s.io}
  - create: ${{ sample }}
  - use: ../fixtures/subresource-operations.yaml
    with:
      target: ingresses.networking.k8s.io/shop
      subresource: status
      patched: {status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}}
      updated: {status: {loadBalancer: {ingress: [{ip: 192.0.2.2}]}}}
