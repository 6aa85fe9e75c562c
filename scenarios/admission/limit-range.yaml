title: A LimitRange gives a container its default request
tags: [core]
steps:
  - apply:
      apiVersion: v1
      kind: LimitRange
      metadata: {name: defaults}
      spec: {limits: [{type: Container, defaultRequest: {cpu: 0.05}}]}
  - create: ../fixtures/pod.yaml
    match: {spec: {containers: [{resources: {requests: {cpu: 50m}}}]}}
    snapshot: {name: defaulted, only: [metadata.annotations, spec.containers.resources]}
