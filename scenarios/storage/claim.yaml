title: A claim is bound when its first pod is scheduled
tags: [core]
steps:
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
    match: {status: {phase: Pending}}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: user}
      spec:
        containers: [{name: main, image: registry.k8s.io/pause:3.10, volumeMounts: [{name: data, mountPath: /data}]}]
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  - expect: pod/user
    ready: true
    timeout: 60s
  - expect: pvc/data
    match: {status: {capacity: {storage: 1Gi}}}
    snapshot: {name: bound, only: [metadata.uid, spec, status]}
