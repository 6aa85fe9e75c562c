title: A container that keeps failing is restarted, and its pod is not ready
tags: [core]
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: crasher, annotations: {kubetrial/simulate: crash}}
      spec:
        containers: [{name: main, image: busybox:1.36, command: ["false"]}]
  - expect: pod/crasher
    ready: false
    that: object.status.containerStatuses[0].restartCount >= 1
    match: {status: {containerStatuses: [{lastState: {terminated: {exitCode: 1}}}]}}
    snapshot: {name: crashing, only: [status.phase, status.containerStatuses.lastState.terminated.reason]}
