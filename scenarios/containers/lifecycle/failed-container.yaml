title: A container that fails is reported as terminated with a reason, and its pod can be deleted
upstream:
  - "[sig-node] Kubelet when scheduling a busybox command that always fails in a pod should be possible to delete"
  - "[sig-node] Kubelet when scheduling a busybox command that always fails in a pod should have an terminated reason"
needs: containers
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers: [{name: main, image: busybox:1.36, command: [sh, -c, exit 3]}]
  - expect: pod/main
    match: {status: {phase: Failed, containerStatuses: [{state: {terminated: {exitCode: 3, reason: Error}}}]}}
    that: size(object.status.containerStatuses) == 1
  - delete: pod/main
  - get: pod/main
    fails: NotFound
