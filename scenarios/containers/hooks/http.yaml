title: HTTP hooks are called after a container starts and before it is stopped
upstream:
  - "[sig-node] Container Lifecycle Hook when create a pod with lifecycle hook should execute poststart http hook properly"
  - "[sig-node] Container Lifecycle Hook when create a pod with lifecycle hook should execute prestop http hook properly"
timeout: 2m
steps:
  - use: fixtures/listener.yaml
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        nodeName: ${{ listener.spec.nodeName }}
        containers:
          - name: main
            image: registry.k8s.io/pause:3.10
            lifecycle:
              postStart: {httpGet: {host: "${{ listener.status.podIP }}", port: 8080, path: "/cgi-bin/write?started"}}
              preStop: {httpGet: {host: "${{ listener.status.podIP }}", port: 8080, path: "/cgi-bin/write?stopping"}}
  - expect: pod/main
    ready: true
  - logs: pod/listener
    retry: true
    that: stdout == 'GET started\n'
  - delete: pod/main
  - logs: pod/listener
    retry: true
    that: stdout == 'GET started\nGET stopping\n'
