title: A pod is refused if its RuntimeClass never existed or has been deleted
upstream:
  - "[sig-node] RuntimeClass should reject a Pod requesting a deleted RuntimeClass"
  - "[sig-node] RuntimeClass should reject a Pod requesting a non-existent RuntimeClass"
steps:
  - create: fixtures/pod.yaml
    template: true
    fails: {reason: Forbidden, message: RuntimeClass}
  - create: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: "${{ namespace }}"}, handler: runc}
  - create: fixtures/pod.yaml
    template: true
    dry-run: true
  - delete: runtimeclass/${{ namespace }}
  - create: fixtures/pod.yaml
    template: true
    dry-run: true
    retry: true
    fails: {reason: Forbidden, message: RuntimeClass}
