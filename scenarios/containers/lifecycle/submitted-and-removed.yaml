title: A pod runs on its node's address, and is marked for deletion before it goes
upstream:
  - "[sig-node] Pods should be submitted and removed"
  - "[sig-node] Pods should get a host IP"
needs: containers
timeout: 2m
steps:
  - watch: pods
    selector: app=solo
    during:
      - create: ../../fixtures/pod.yaml
      - expect: pods
        selector: app=solo
        ready: true
        that: isIP(object.status.hostIP)
        save: {pod: object}
      - delete: pod/solo
    sees:
      - {type: ADDED}
      - {match: {status: {phase: Running}}}
      - {type: MODIFIED, that: has(object.metadata.deletionTimestamp)}
      - {type: DELETED}
  - get: pods
    selector: app=solo
    that: size(objects) == 0
  - get: node/${{ pod.spec.nodeName }}
    match: {status: {addresses: [{address: "${{ pod.status.hostIP }}"}]}}
