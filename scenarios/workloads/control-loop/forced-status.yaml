title: Anybody with the right can write a Deployment's status, and its controller puts it back and touches no pod
steps:
  - apply: ../../fixtures/web.yaml
  - expect: pods
    count: 2
    ready: true
    save: {pods: "objects.map(pod, pod.metadata.uid)"}
  - patch: deployment/web
    subresource: status
    merge: &nine {status: {replicas: 9, updatedReplicas: 9, readyReplicas: 9, availableReplicas: 9}}
    match: *nine
  - expect: deployment/web
    match: {status: {replicas: 2, availableReplicas: 2}}
  - get: pods
    that: size(objects) == 2 && object.metadata.uid in pods && !has(object.metadata.deletionTimestamp)
