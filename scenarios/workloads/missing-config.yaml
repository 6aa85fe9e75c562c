title: A pod waits for the ConfigMap that its environment names
tags: [core]
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: solo}
      spec:
        containers: [{name: main, image: registry.k8s.io/pause:3.10, envFrom: [{configMapRef: {name: settings}}]}]
  - expect: pod/solo
    match: {status: {containerStatuses: [{state: {waiting: {reason: CreateContainerConfigError}}}]}}
    snapshot: {name: waiting, only: [status.phase, status.conditions, status.containerStatuses.state]}
  - create: ../fixtures/settings.yaml
  - expect: pod/solo
    ready: true
