title: The pods of a lost node come back elsewhere
tags: [kind]
needs: [kind]
timeout: 2m
steps:
  - create-cluster: lab
    nodes: 3
    image: ${{ kind_image }}
  - {cluster: lab, apply: ../fixtures/web.yaml}
  # By default a pod tolerates a lost node for five minutes.
  - cluster: lab
    patch: deployment/web
    merge:
      spec:
        template:
          spec:
            tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 0}]
  - {cluster: lab, expect: pods, count: 2, ready: true, save: {lost: "objects[0].spec.nodeName"}}

  - {cluster: lab, node: "${{ lost }}", state: stopped}
  - {cluster: lab, expect: "node/${{ lost }}", condition: {Ready: Unknown}}
  - {cluster: lab, expect: pods, where: object.spec.nodeName != lost, count: 2, ready: true}

  - {cluster: lab, node: "${{ lost }}", state: running}
  - {cluster: lab, expect: pods, count: 2, that: object.spec.nodeName != lost}
