title: A new quota's status gives its limits and what is already in use
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and ensure its status is promptly calculated."
steps:
  - create: ../fixtures/pod.yaml
  - create: {apiVersion: v1, kind: ResourceQuota, metadata: {name: limits}, spec: {hard: {pods: 5, services: 3, resourcequotas: 1}}}
  - expect: resourcequota/limits
    match:
      status:
        hard: {pods: "5", services: "3", resourcequotas: "1"}
        used: {pods: "1", services: "0", resourcequotas: "1"}
