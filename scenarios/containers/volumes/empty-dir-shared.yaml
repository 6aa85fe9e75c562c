title: Containers of one pod share files through an emptyDir
upstream: "[sig-storage] EmptyDir volumes pod should support shared volumes between containers"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        volumes: [{name: shared, emptyDir: {}}]
        containers:
          - name: reader
            image: busybox:1.36
            command: [sh, -c, "until [ -s /in/note ]; do sleep 1; done; cat /in/note"]
            volumeMounts: [{name: shared, mountPath: /in}]
          - name: writer
            image: busybox:1.36
            command: [sh, -c, echo from the writer >/out/note]
            volumeMounts: [{name: shared, mountPath: /out}]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    container: reader
    contains: from the writer
