title: A termination message comes from its file, or from the log of a container that fails
upstream:
  - "[sig-node] Container Runtime blackbox test on terminated container should report termination message as empty when pod succeeds and TerminationMessagePolicy FallbackToLogsOnError is set"
  - "[sig-node] Container Runtime blackbox test on terminated container should report termination message from file when pod succeeds and TerminationMessagePolicy FallbackToLogsOnError is set"
  - "[sig-node] Container Runtime blackbox test on terminated container should report termination message from log output if TerminationMessagePolicy FallbackToLogsOnError is set"
  - "[sig-node] Container Runtime blackbox test on terminated container should report termination message if TerminationMessagePath is set as non-root user and at a non-default path"
needs: containers
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers:
          - &fallback
            name: log-of-success
            image: busybox:1.36
            terminationMessagePolicy: FallbackToLogsOnError
            command: [printf, logged]
          - {<<: *fallback, name: log-of-failure, command: [sh, -c, "printf logged; exit 1"]}
          - {<<: *fallback, name: file, command: [sh, -c, printf written >/dev/termination-log]}
          - name: own-path
            image: busybox:1.36
            securityContext: {runAsUser: 1000}
            terminationMessagePath: /dev/last-words
            command: [sh, -c, printf elsewhere >/dev/last-words]
  - expect: pod/main
    match:
      status:
        containerStatuses:
          - {name: log-of-success, state: {terminated: {exitCode: 0, message: null}}}
          - {name: log-of-failure, state: {terminated: {exitCode: 1, message: logged}}}
          - {name: file, state: {terminated: {exitCode: 0, message: written}}}
          - {name: own-path, state: {terminated: {exitCode: 0, message: elsewhere}}}
