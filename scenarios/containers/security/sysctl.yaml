title: A safe sysctl is set inside the pod
upstream: "[sig-node] Sysctls should support sysctls"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        securityContext: {sysctls: [{name: kernel.shm_rmid_forced, value: "1"}]}
        containers: [{name: main, image: busybox:1.36, command: [sysctl, kernel.shm_rmid_forced]}]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    contains: kernel.shm_rmid_forced = 1
