title: What a container writes to stdout and stderr is in its log
upstream: "[sig-node] Kubelet when scheduling a busybox command in a pod should print the output to logs"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers: [{name: main, image: busybox:1.36, command: [sh, -c, "echo to stdout; echo to stderr >&2"]}]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    contains: [to stdout, to stderr]
