title: kubectl creates a ReplicationController, scales it down and up, and stops it
upstream:
  - "[sig-cli] Kubectl client Update Demo should create and stop a replication controller"
  - "[sig-cli] Kubectl client Update Demo should scale a replication controller"
steps:
  - kubectl: create --filename=fixtures/store.yaml
  - {expect: pods, count: 2, ready: true}
  - kubectl: scale rc/store --replicas=1
  - {expect: pods, count: 1, ready: true}
  - kubectl: scale rc/store --replicas=2
  - {expect: pods, count: 2, ready: true}
  - kubectl: delete --filename=fixtures/store.yaml
  - {expect: pods, absent: true}
