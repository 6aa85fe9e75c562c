title: A ReplicationController is created, read, patched and deleted
upstream: "[sig-apps] ReplicationController should test the lifecycle of a ReplicationController"
steps:
  - watch: replicationcontroller/web
    during:
      - create: ../fixtures/replication-controller.yaml
      - expect: replicationcontroller/web
        ready: true
      - patch: replicationcontroller/web
        strategic: {metadata: {labels: {tier: front}}, spec: {replicas: 2}}
      - expect: replicationcontrollers
        selector: tier=front
        match: {status: {readyReplicas: 2}}
      - get: replicationcontroller/web
        match: {spec: {replicas: 2, selector: {app: web}}}
      - delete: replicationcontroller/web
    sees:
      - {type: ADDED}
      - {type: MODIFIED, match: {metadata: {labels: {tier: front}}}}
      - {type: DELETED}
  - expect: pods
    absent: true
