title: A node may read a Secret only once one of its pods uses it
needs: [own-cluster]
steps:
  - create: {apiVersion: v1, kind: Secret, metadata: {name: "${{ item }}"}}
    each: [used, unused]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: solo}
      spec:
        containers: [{name: main, image: registry.k8s.io/pause:3.10, envFrom: [{secretRef: {name: used}}]}]
  - expect: pod/solo
    condition: PodScheduled
    save: {node: "'system:node:' + object.spec.nodeName"}
  - {as: "${{ node }}", as-group: system:nodes, can-i: get secrets/used, retry: true}
  - {as: "${{ node }}", as-group: system:nodes, get: secret/used}
  - {as: "${{ node }}", as-group: system:nodes, get: secret/unused, fails: {code: 403, message: no relationship found}}
  - {as: "${{ node }}", as-group: system:nodes, get: secrets, fails: Forbidden}
  - {as: system:node:another, as-group: system:nodes, get: secret/used, fails: Forbidden}
