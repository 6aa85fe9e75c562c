title: A ReplicationController that is deleted in the foreground stays until its last pod is gone
upstream: "[sig-api-machinery] Garbage collector should keep the rc around until all its pods are deleted if the deleteOptions says so"
vars: {name: herd, replicas: 10}
timeout: 1m
steps:
  - {create: fixtures/herd.yaml, template: true}
  - {expect: pods, count: 10}
  # The collector goes by the controller manager's cache, which has the pods once the status counts them.
  - {expect: rc/herd, match: {status: {replicas: 10}}}
  - title: Hold one pod back
    patch: pods
    limit: 1
    merge: {metadata: {finalizers: [example.com/hold]}}
  - delete: rc/herd
    cascade: foreground
    wait: false
  - expect: pods
    count: 1
    that: has(object.metadata.deletionTimestamp)
  - expect: rc/herd
    match: {metadata: {finalizers: [foregroundDeletion]}}
    holds: 500ms
  - patch: pods
    merge: {metadata: {finalizers: null}}
  - {expect: rc/herd, absent: true}
  - get: pods
    that: size(objects) == 0
on-failure:
  - {patch: pods, merge: {metadata: {finalizers: null}}, ignore-not-found: true}
