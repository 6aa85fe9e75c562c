title: The restart policy decides which exits are followed by a restart
upstream: "[sig-node] Container Runtime blackbox test when starting a container that exits should run with the expected status"
needs: containers
tags: [slow]
timeout: 2m
each:
  - {policy: Always, phase: Running, restarts: 2}
  - {policy: OnFailure, phase: Succeeded, restarts: 1}
  - {policy: Never, phase: Failed, restarts: 0}
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: ${{ policy }}
        terminationGracePeriodSeconds: 1
        volumes: [{name: runs, emptyDir: {}}]
        containers:
          - name: main
            image: busybox:1.36
            # The first run fails, the second succeeds, and the third goes on.
            command: [sh, -c, "mkdir /runs/1 && exit 1; mkdir /runs/2 && exit 0; sleep 3600"]
            volumeMounts: [{name: runs, mountPath: /runs}]
  - expect: pod/main
    match: {status: {phase: "${{ phase }}", containerStatuses: [{restartCount: "${{ restarts }}"}]}}
