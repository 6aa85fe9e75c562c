title: A quota refuses the pod that would exceed it
tags: [core]
steps:
  - apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: one-pod}, spec: {hard: {pods: 1}}}
  - create: ../fixtures/pod.yaml
  - create: {apiVersion: v1, kind: Pod, metadata: {name: second}, spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10}]}}
    fails: {code: 403, message: exceeded quota}
    snapshot: exceeded
