title: Pods with a second owner outlive the foreground deletion of the first
upstream: "[sig-api-machinery] Garbage collector should not delete dependents that have both valid owner and owner that's waiting for dependents to be deleted"
vars: {name: herd, replicas: 10}
timeout: 1m
steps:
  - {create: fixtures/herd.yaml, template: true}
  - create:
      apiVersion: v1
      kind: ReplicationController
      metadata: {name: keeper}
      spec:
        replicas: 0
        template: {metadata: {labels: {herd: keeper}}, spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10}]}}
    save: {keeper: object.metadata.uid}
  - {expect: pods, count: 10}
  - patch: pods
    limit: 5
    strategic: {metadata: {ownerReferences: [{apiVersion: v1, kind: ReplicationController, name: keeper, uid: "${{ keeper }}"}]}}
  - delete: rc/herd
    cascade: foreground
  - expect: pods
    count: 5
    match: {metadata: {deletionTimestamp: null}}
    that: object.metadata.ownerReferences.map(it, it.uid) == [keeper]
