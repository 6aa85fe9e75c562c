title: A namespace label turns pod security on
tags: [core]
steps:
  - patch: namespace/${{ namespace }}
    merge: {metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}}
  - create: ../fixtures/pod.yaml
    fails: {code: 403, message: violates PodSecurity}
    snapshot: refused
