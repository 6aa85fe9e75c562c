title: A running pod is ended by an activeDeadlineSeconds that is added later
upstream: "[sig-node] Pods should allow activeDeadlineSeconds to be updated"
needs: containers
timeout: 2m
steps:
  - create: ../../fixtures/pod.yaml
  - expect: pods
    selector: app=solo
    ready: true
  - patch: pod/solo
    merge: {spec: {activeDeadlineSeconds: 1}}
  - expect: pod/solo
    match: {status: {phase: Failed, reason: DeadlineExceeded}}
