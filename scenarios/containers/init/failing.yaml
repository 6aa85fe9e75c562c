title: Nothing starts after an init container that fails, whether it is restarted or fails the pod
upstream:
  - "[sig-node] InitContainer should not start app containers and fail the pod if init containers fail on a RestartNever pod"
  - "[sig-node] InitContainer should not start app containers if init containers fail on a RestartAlways pod"
needs: containers
tags: [slow]
timeout: 2m
each:
  - {policy: Never, phase: Failed, restarts: 0}
  - {policy: Always, phase: Pending, restarts: 2}
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: ${{ policy }}
        initContainers:
          - {name: first, image: busybox:1.36, command: ["false"]}
          - {name: second, image: busybox:1.36, command: ["false"]}
        containers: [{name: main, image: registry.k8s.io/pause:3.10}]
  - expect: pod/main
    condition: {Initialized: false}
    that: object.status.initContainerStatuses[0].restartCount >= restarts
    match:
      status:
        phase: ${{ phase }}
        initContainerStatuses: [{name: second, containerID: null, state: {waiting: {reason: PodInitializing}}}]
        containerStatuses: [{containerID: null, state: {waiting: {reason: PodInitializing}}}]
