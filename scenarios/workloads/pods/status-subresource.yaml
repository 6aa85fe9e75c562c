title: A running pod and its status are patched, and its status is replaced
upstream:
  - "[sig-node] Pods should patch a pod status"
  - "[sig-node] Pods should run through the lifecycle of Pods and PodStatus"
steps:
  - create: ../../fixtures/pod.yaml
  - expect: pods
    selector: app=solo
    ready: true
  - patch: pod/solo
    merge: {metadata: {labels: {patched: "true"}}, spec: {activeDeadlineSeconds: 3600}}
    match: {metadata: {labels: {patched: "true"}}, spec: {activeDeadlineSeconds: 3600}}
  - patch: pod/solo
    subresource: status
    merge: {status: {reason: Audited, message: by a patch}}
    match: {status: {reason: Audited, message: by a patch}}
  - get: pod/solo
    subresource: status
    match: {status: {phase: Running}}
  - edit: pod/solo
    subresource: status
    merge: {status: {conditions: [{type: Ready, status: "False"}]}}
    match: {status: {conditions: [{type: Ready, status: "False"}]}}
  - delete: pod/solo
  - get: pod/solo
    fails: NotFound
