title: What is written to a DaemonSet's status can be read back
upstream: "[sig-apps] Daemon set should verify changes to a daemon set status"
steps:
  - create: ../fixtures/daemon-set.yaml
  - use: ../fixtures/status-subresource.yaml
    with: {resource: daemonsets}
