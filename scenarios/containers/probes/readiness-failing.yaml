title: A failing readiness probe keeps a pod unready, and restarts nothing
needs: containers
timeout: 2m
steps:
  - watch: pod/main
    always: object.status.?containerStatuses.orValue([]).all(it, !it.ready && it.restartCount == 0)
    during:
      - create:
          apiVersion: v1
          kind: Pod
          metadata: {name: main}
          spec:
            containers:
              - {name: main, image: registry.k8s.io/pause:3.10, readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1, failureThreshold: 1}}
      - expect: events
        field-selector: reason=Unhealthy
        that: object.count >= 4
