title: A new quota's status gives its limits and what is already in use
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and ensure its status is promptly calculated."
steps:
  # The quota is counted once, from a cache. That has the pod once its ReplicaSet counts it.
  - create: ../workloads/fixtures/replica-set.yaml
  - {expect: replicaset/web, match: {status: {replicas: 1}}}
  - create: {apiVersion: v1, kind: ResourceQuota, metadata: {name: limits}, spec: {hard: {pods: 5, services: 3, resourcequotas: 1}}}
  - expect: resourcequota/limits
    match:
      status:
        hard: {pods: "5", services: "3", resourcequotas: "1"}
        used: {pods: "1", services: "0", resourcequotas: "1"}
