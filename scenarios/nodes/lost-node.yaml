title: The pods of a lost node come back elsewhere
tags: [slow]
timeout: 2m
steps:
  - apply: ../fixtures/web.yaml
  # By default a pod tolerates a lost node for five minutes.
  - patch: deployment/web
    merge:
      spec:
        template:
          spec:
            tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 0}]
  - expect: pods
    count: 2
    ready: true
    save: {lost: "objects[0].spec.nodeName"}
  - node: ${{ lost }}
    state: stopped
  - expect: node/${{ lost }}
    condition: {Ready: Unknown}
  - expect: pods
    where: object.spec.nodeName != lost
    count: 2
    ready: true
  - node: ${{ lost }}
    state: running
  - expect: pods
    count: 2
    that: object.spec.nodeName != lost
