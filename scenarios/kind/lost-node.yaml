title: The pods of a lost node come back elsewhere, once their toleration has run out
tags: [core, kind]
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
  - cluster: lab
    create:
      apiVersion: v1
      kind: Pod
      metadata: {name: patient}
      spec: {nodeName: "${{ lost }}", containers: [{name: main, image: registry.k8s.io/pause:3.10}]}

  - {cluster: lab, node: "${{ lost }}", state: stopped}
  - {cluster: lab, expect: "node/${{ lost }}", condition: {Ready: Unknown}}
  - {cluster: lab, expect: pods, where: object.spec.nodeName != lost, count: 2, ready: true}
  - {cluster: lab, get: pod/patient, match: {metadata: {deletionTimestamp: null}}}

  - {cluster: lab, node: "${{ lost }}", state: running}
  - {cluster: lab, expect: pods, selector: app=web, count: 2, that: object.spec.nodeName != lost}
