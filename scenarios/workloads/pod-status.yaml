title: What the kubelet reports of a running pod
tags: [core]
steps:
  - create: ../fixtures/pod.yaml
  - expect: pod/solo
    ready: true
    snapshot:
      name: running
      only: [metadata.name, spec, status]
      # These come from the container runtime and the image.
      omit: [status.containerStatuses.imageID, status.containerStatuses.user]
