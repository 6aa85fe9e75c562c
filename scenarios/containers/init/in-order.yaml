title: Init containers run one after another, and then the pod's own
upstream:
  - "[sig-node] InitContainer should invoke init containers on a RestartAlways pod"
  - "[sig-node] InitContainer should invoke init containers on a RestartNever pod"
timeout: 2m
each:
  - {policy: Never, then: exit 0, phase: Succeeded}
  - {policy: Always, then: sleep 3600, phase: Running}
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: ${{ policy }}
        terminationGracePeriodSeconds: 1
        volumes: [{name: work, emptyDir: {}}]
        initContainers:
          - &container
            name: first
            image: busybox:1.36
            command: [sh, -c, "sleep 1; echo first >>/work/order"]
            volumeMounts: [{name: work, mountPath: /work}]
          - {<<: *container, name: second, command: [sh, -c, echo second >>/work/order]}
        containers:
          - {<<: *container, name: main, command: [sh, -c, "cat /work/order; ${{ then }}"]}
  - expect: pod/main
    condition: Initialized
    match: {status: {phase: "${{ phase }}", containerStatuses: [{restartCount: 0}]}}
    that: object.status.initContainerStatuses.all(it, it.state.terminated.exitCode == 0 && it.restartCount == 0)
  - logs: pod/main
    container: main
    retry: true
    that: stdout == 'first\nsecond\n'
