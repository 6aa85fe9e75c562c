title: Pods are listed and deleted by label
upstream: "[sig-node] Pods should delete a collection of pods"
steps:
  - create: ../../fixtures/pod.yaml
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: "${{ item }}", labels: {app: batch}}
      spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10}]}
    each: [a, b]
  - get: pods
    selector: app=batch
    that: size(objects) == 2
  - delete: pods
    selector: app=batch
    collection: true
  - expect: pods
    count: 1
    match: {metadata: {name: solo}}
