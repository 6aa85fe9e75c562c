title: A pod is not ready before its readiness probe's initial delay is over
upstream: "[sig-node] Probing container with readiness probe should not be ready before initial delay and never restart"
needs: containers
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        terminationGracePeriodSeconds: 1
        containers:
          - name: main
            image: busybox:1.36
            command: [sleep, "3600"]
            readinessProbe: {exec: {command: ["true"]}, initialDelaySeconds: 8, periodSeconds: 1, timeoutSeconds: 10}
  - expect: pod/main
    ready: true
    save:
      container: object.status.containerStatuses[0]
      ready_at: object.status.conditions.filter(it, it.type == 'Ready')[0].lastTransitionTime
  - get: pod/main
    match: {status: {containerStatuses: [{restartCount: 0}]}}
    that: timestamp(ready_at) - timestamp(container.state.running.startedAt) >= duration('8s')
