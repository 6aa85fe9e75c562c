title: DaemonSets are listed and deleted by label
upstream: "[sig-apps] Daemon set should list and delete a collection of DaemonSets"
steps:
  - create: ../fixtures/daemon-set.yaml
  - use: ../fixtures/delete-collection.yaml
    with: {resource: daemonsets}
