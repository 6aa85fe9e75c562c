title: An unprivileged container lacks CAP_SYS_ADMIN, and can be barred from gaining privileges
upstream:
  - "[sig-node] Security Context When creating a pod with privileged should run the container as unprivileged when false"
  - "[sig-node] Security Context when creating containers with AllowPrivilegeEscalation should not allow privilege escalation when false"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers:
          - name: unprivileged
            image: busybox:1.36
            securityContext: {privileged: false}
            command: [sh, -c, "set -- $(grep CapEff /proc/self/status); echo uid $(id -u), CAP_SYS_ADMIN $((0x$2 >> 21 & 1))"]
          - name: barred
            image: busybox:1.36
            securityContext: {runAsUser: 1000, allowPrivilegeEscalation: false}
            command: [cat, /proc/self/status]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    container: unprivileged
    contains: uid 0, CAP_SYS_ADMIN 0
  - logs: pod/main
    container: barred
    contains: ["Uid:\t1000\t1000\t1000", "NoNewPrivs:\t1"]
