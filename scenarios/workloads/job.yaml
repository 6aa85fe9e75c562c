title: A Job ends as its pod does
tags: [core]
each:
  - {code: 0, outcome: Complete}
  - {code: 3, outcome: Failed}
steps:
  - create:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: once}
      spec:
        backoffLimit: 0
        template:
          metadata:
            annotations: {kubetrial/exit-code: "${{ string(code) }}"}
          spec:
            restartPolicy: Never
            containers: [{name: once, image: busybox:1.36, command: [sh, -c, "exit ${{ code }}"]}]
  - expect: job/once
    condition: ${{ outcome }}
    snapshot: {name: job, only: [metadata.labels, status]}
  - expect: pods
    match: {status: {containerStatuses: [{state: {terminated: {exitCode: "${{ code }}"}}}]}}
    snapshot: {name: pod, only: [status.phase, status.conditions, status.containerStatuses.state]}
