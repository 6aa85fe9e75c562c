title: Pods get the defaults and bounds of a LimitRange as it is when they are created
upstream: "[sig-scheduling] LimitRange should create a LimitRange with defaults and ensure pod has those defaults applied."
steps:
  - create:
      apiVersion: v1
      kind: LimitRange
      metadata: {name: sizes}
      spec: {limits: [{type: Container, min: {cpu: 20m}, max: {cpu: 200m}, defaultRequest: {cpu: 30m}, default: {cpu: 100m}}]}
  - get: limitrange/sizes
    match: {spec: {limits: [{min: {cpu: 20m}, max: {cpu: 200m}, defaultRequest: {cpu: 30m}, default: {cpu: 100m}}]}}
  - create: ../fixtures/pod.yaml
    match: {spec: {containers: [{resources: {requests: {cpu: 30m}, limits: {cpu: 100m}}}]}}
  - create: &small
      apiVersion: v1
      kind: Pod
      metadata: {name: small}
      spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10, resources: {requests: {cpu: 10m}}}]}
    fails: {reason: Forbidden, message: minimum cpu usage}
  - edit: limitrange/sizes
    merge: {spec: {limits: [{type: Container, min: {cpu: 5m}, max: {cpu: 200m}, default: {cpu: 150m}}]}}
  - get: limitrange/sizes
    match: {spec: {limits: [{min: {cpu: 5m}, default: {cpu: 150m}}]}}
  - create: *small
    match: {spec: {containers: [{resources: {requests: {cpu: 10m}, limits: {cpu: 150m}}}]}}
