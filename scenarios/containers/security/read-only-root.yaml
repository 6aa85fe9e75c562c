title: A container can write to its root file system unless that is read-only
upstream:
  - "[sig-node] Kubelet when scheduling a read only busybox container should not write to root filesystem"
  - "[sig-node] Security Context When creating a pod with readOnlyRootFilesystem should run the container with writable rootfs when readOnlyRootFilesystem=false"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers:
          - &container
            name: writable
            image: busybox:1.36
            command: [sh, -c, "touch /file && echo written; true"]
            securityContext: {readOnlyRootFilesystem: false}
          - {<<: *container, name: read-only, securityContext: {readOnlyRootFilesystem: true}}
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    container: writable
    that: stdout == 'written\n'
  - logs: pod/main
    container: read-only
    contains: Read-only file system
