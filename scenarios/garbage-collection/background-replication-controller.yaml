title: Deleting a ReplicationController in the background deletes its pods
upstream: "[sig-api-machinery] Garbage collector should delete pods created by rc when not orphaning"
vars: {name: herd, replicas: 2}
steps:
  - {create: fixtures/herd.yaml, template: true}
  - expect: pods
    count: 2
  - delete: rc/herd
    cascade: background
  - expect: pods
    absent: true
