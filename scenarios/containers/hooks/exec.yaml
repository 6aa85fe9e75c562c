title: Exec hooks run after a container starts and before it is stopped
upstream:
  - "[sig-node] Container Lifecycle Hook when create a pod with lifecycle hook should execute poststart exec hook properly"
  - "[sig-node] Container Lifecycle Hook when create a pod with lifecycle hook should execute prestop exec hook properly"
  - "[sig-node] PreStop should call prestop when killing a pod"
timeout: 2m
steps:
  - use: fixtures/listener.yaml
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        containers:
          - name: main
            image: busybox:1.36
            command: [sh, -c, "trap exit TERM; sleep 3600 & wait"]
            env: [{name: URL, value: "http://${{ listener.status.podIP }}:8080/cgi-bin/write"}]
            lifecycle:
              postStart: {exec: {command: [sh, -c, 'wget -O- "$URL?started"']}}
              preStop: {exec: {command: [sh, -c, 'wget -O- --post-data= "$URL?stopping"']}}
  - expect: pod/main
    ready: true
  - logs: pod/listener
    retry: true
    that: stdout == 'GET started\n'
  - delete: pod/main
  - logs: pod/listener
    retry: true
    that: stdout == 'GET started\nPOST stopping\n'
