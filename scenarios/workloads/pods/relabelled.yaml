title: A pod that is replaced with another label is found by the new one only
upstream: "[sig-node] Pods should be updated"
steps:
  - create: ../../fixtures/pod.yaml
  - expect: pods
    selector: app=solo
    ready: true
  - edit: pod/solo
    merge: {metadata: {labels: {app: renamed}}}
  - get: pods
    selector: app=renamed
    match: {metadata: {name: solo}}
  - get: pods
    selector: app=solo
    that: size(objects) == 0
