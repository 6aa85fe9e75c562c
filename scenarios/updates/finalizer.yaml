title: A finalizer holds a deleted object until it is removed
tags: [core]
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}
  - delete: configmap/held
    wait: false
    snapshot: {name: terminating, omit: [metadata.managedFields]}
  - expect: configmap/held
    that: has(object.metadata.deletionTimestamp)
    holds: 200ms
  - patch: configmap/held
    merge: {metadata: {finalizers: null}}
  - expect: configmap/held
    absent: true
