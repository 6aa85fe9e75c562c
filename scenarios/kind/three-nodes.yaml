title: A three-node kind cluster, from its creation to can-i
tags: [core, kind]
needs: [kind]
timeout: 90s
steps:
  - create-cluster: lab
    kind-config: ../../kind-configs/three-nodes.yaml
    image: ${{ kind_image }}
  - {cluster: lab, expect: nodes, count: 3, ready: true}
  - {cluster: lab, expect: nodes, selector: node-role.kubernetes.io/control-plane, count: 1}
  - {cluster: lab, apply: ../fixtures/web.yaml}
  - {cluster: lab, scale: deployment/web, replicas: 4}
  - {cluster: lab, expect: pods, count: 4, ready: true}
  - {cluster: lab, delete: pods, limit: 1, save: {gone: object.metadata.uid}}
  - {cluster: lab, expect: pods, count: 4, ready: true, that: object.metadata.uid != gone}
  - {cluster: lab, apply: ../fixtures/web.yaml, fails: Conflict, snapshot: conflict}
  - {cluster: lab, apply: ../fixtures/web.yaml, force-conflicts: true, match: {spec: {replicas: 2}}}
  - {cluster: lab, can-i: create deployments, as: bob, allowed: false}
  - {cluster: lab, apply: [../fixtures/deployer.yaml, ../fixtures/bob-deploys.yaml]}
  - {cluster: lab, can-i: create deployments, as: bob}
