title: A namespace's own finalizers are added and removed through its finalize subresource
upstream: "[sig-api-machinery] Namespaces should apply a finalizer to a Namespace"
steps:
  - use: fixtures/finalizers.yaml
    with: {finalizers: [kubernetes, example.com/hold]}
finally:
  - use: fixtures/finalizers.yaml
    with: {finalizers: [kubernetes]}
