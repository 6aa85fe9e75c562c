title: A container does not start until its subPathExpr stays inside the volume
upstream:
  - "[sig-node] Variable Expansion should fail substituting values in a volume subpath with absolute path"
  - "[sig-node] Variable Expansion should verify that a failing subpath expansion can be modified during the lifecycle of a container"
needs: containers
timeout: 2m
each:
  - {folder: /absolute, why: must not be an absolute path}
  - {folder: .., why: must not contain '..'}
steps:
  - create: fixtures/expanded-sub-path.yaml
    template: true
  - expect: pod/main
    match: {status: {containerStatuses: [{state: {waiting: {reason: CreateContainerConfigError}}}]}}
    that: object.status.containerStatuses[0].state.waiting.message.contains(why)
  - patch: pod/main
    merge: {metadata: {annotations: {folder: inside}}}
  - expect: pod/main
    ready: true
