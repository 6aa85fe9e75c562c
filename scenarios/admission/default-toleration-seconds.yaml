title: DefaultTolerationSeconds lets a pod stay five minutes on a node that is not ready or unreachable
steps:
  - create: ../fixtures/pod.yaml
    dry-run: true
    match:
      spec:
        tolerations:
          - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
          - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  - title: A pod's own toleration is kept
    create:
      apiVersion: v1
      kind: Pod
      metadata: {name: hasty}
      spec:
        tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}]
        containers: [{name: main, image: registry.k8s.io/pause:3.10}]
    dry-run: true
    that: object.spec.tolerations.filter(t, t.key.endsWith('/unreachable')).map(t, t.tolerationSeconds) == [5]
