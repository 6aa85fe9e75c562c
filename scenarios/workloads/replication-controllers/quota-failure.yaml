title: A ReplicationController reports the pods that a quota refuses
upstream: "[sig-apps] ReplicationController should surface a failure condition on a common issue like exceeded quota"
steps:
  - create: {apiVersion: v1, kind: ResourceQuota, metadata: {name: one-pod}, spec: {hard: {pods: 1}}}
  - create: ../fixtures/replication-controller.yaml
  - scale: replicationcontroller/web
    replicas: 2
  - expect: replicationcontroller/web
    match: {status: {replicas: 1, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate}]}}
    that: object.status.conditions.exists(it, it.message.contains('exceeded quota'))
  - scale: replicationcontroller/web
    replicas: 1
  - expect: replicationcontroller/web
    match: {status: {replicas: 1, conditions: []}}
