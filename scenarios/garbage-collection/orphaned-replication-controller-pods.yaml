title: The pods of a ReplicationController that is deleted as an orphan's parent stay, with no owner
upstream: "[sig-api-machinery] Garbage collector should orphan pods created by rc if delete options say so"
vars: {name: herd, replicas: 10}
steps:
  - {create: fixtures/herd.yaml, template: true}
  - expect: pods
    count: 10
    match: {metadata: {ownerReferences: [{name: herd}]}}
  # The collector goes by the controller manager's cache, which has the pods once the status counts them.
  - {expect: rc/herd, match: {status: {replicas: 10}}}
  - delete: rc/herd
    cascade: orphan
  - expect: pods
    count: 10
    match: {metadata: {ownerReferences: [], deletionTimestamp: null}}
    holds: 500ms
