title: A Job completes although each of its containers fails once and is restarted
upstream: "[sig-apps] Job should run a job to completion when tasks sometimes fail and are locally restarted"
needs: containers
timeout: 2m
steps:
  - create:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: work}
      spec:
        completions: 2
        parallelism: 2
        template:
          spec:
            restartPolicy: OnFailure
            volumes: [{name: runs, emptyDir: {}}]
            containers:
              - name: main
                image: busybox:1.36
                command: [sh, -c, "! mkdir /runs/first"]
                volumeMounts: [{name: runs, mountPath: /runs}]
  - expect: job/work
    condition: Complete
  - expect: pods
    count: 2
    match: {status: {containerStatuses: [{restartCount: 1}]}}
