title: A container runs as the pod's user and group, unless it names its own
upstream:
  - "[sig-node] Security Context When creating a container with runAsUser should run the container with uid 65534"
  - "[sig-node] Security Context should support container.SecurityContext.RunAsUser And container.SecurityContext.RunAsGroup"
  - "[sig-node] Security Context should support pod.Spec.SecurityContext.RunAsUser And pod.Spec.SecurityContext.RunAsGroup"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        securityContext: {runAsUser: 1001, runAsGroup: 2002}
        containers:
          - &container {name: inherits, image: busybox:1.36, command: [sh, -c, "echo $(id -u):$(id -g)"]}
          - {<<: *container, name: nobody, securityContext: {runAsUser: 65534}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: own}
      spec:
        restartPolicy: Never
        containers: [{<<: *container, name: own, securityContext: {runAsUser: 1001, runAsGroup: 2002}}]
  - expect: pods
    match: {status: {phase: Succeeded}}
  - logs: pod/${{ item.pod }}
    container: ${{ item.container }}
    each:
      - {pod: main, container: inherits, ids: "1001:2002"}
      - {pod: main, container: nobody, ids: "65534:2002"}
      - {pod: own, container: own, ids: "1001:2002"}
    that: stdout.trim() == item.ids
