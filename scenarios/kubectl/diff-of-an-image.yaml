title: kubectl diff shows a Deployment's live image and the declared one
upstream: "[sig-cli] Kubectl client Kubectl diff should check if kubectl diff finds a difference for Deployments"
steps:
  - create: ../fixtures/web.yaml
  - {expect: deployment/web, ready: true}
  - kubectl: diff --filename=-
    stdin: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        template: {spec: {containers: [{name: web, image: "busybox:1.36"}]}}
    exit: 1
    that:
      - "stdout.matches('(?m)^-[ -]+image: registry.k8s.io/pause:3.10')"
      - "stdout.matches('(?m)^[+][ -]+image: busybox:1.36')"
