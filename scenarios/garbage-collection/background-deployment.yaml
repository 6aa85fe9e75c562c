title: Deleting a Deployment in the background deletes its ReplicaSet and that one's pods
upstream: "[sig-api-machinery] Garbage collector should delete RS created by deployment when not orphaning"
steps:
  - create: ../fixtures/web.yaml
  - {expect: replicasets, count: 1}
  - {expect: pods, count: 2}
  - delete: deployment/web
    cascade: background
  - {expect: replicasets, absent: true}
  - {expect: pods, absent: true}
