title: A StatefulSet's pods keep their names and their claims
tags: [core]
steps:
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: db}
      spec:
        replicas: 2
        serviceName: db
        selector: {matchLabels: {app: db}}
        template:
          metadata: {labels: {app: db}}
          spec:
            containers:
              - {name: db, image: registry.k8s.io/pause:3.10, volumeMounts: [{name: data, mountPath: /data}]}
        volumeClaimTemplates:
          - metadata: {name: data}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - expect: statefulset/db
    ready: true
    timeout: 90s
  - delete: pod/db-0
    save: {first: object.metadata.uid}
  - expect: pod/db-0
    ready: true
    that: object.metadata.uid != first
  - expect: persistentvolumeclaims
    ready: true
    snapshot: {name: claims, only: [metadata.name, spec, status]}
