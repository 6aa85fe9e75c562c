title: Each pod of an Indexed Job gets its index as an annotation, a variable and a host name
upstream: "[sig-apps] Job should create pods for an Indexed job with completion indexes and specified hostname"
timeout: 1m
steps:
  - create:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: work}
      spec:
        completionMode: Indexed
        completions: 2
        parallelism: 2
        backoffLimit: 0
        template:
          spec:
            restartPolicy: Never
            containers:
              - {name: main, image: busybox:1.36, command: [sh, -c, 'test "$HOSTNAME" = "work-$JOB_COMPLETION_INDEX"']}
  - expect: job/work
    condition: Complete
    match: {status: {completedIndexes: "0,1"}}
  - get: pods
    match: {spec: {containers: [{env: [{name: JOB_COMPLETION_INDEX}]}]}}
    that:
      - objects.map(pod, pod.spec.hostname).sort() == ['work-0', 'work-1']
      - object.spec.hostname == 'work-' + object.metadata.annotations['batch.kubernetes.io/job-completion-index']
