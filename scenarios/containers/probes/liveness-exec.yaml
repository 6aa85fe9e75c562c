title: A container is restarted when its liveness command fails, and only then
upstream:
  - "[sig-node] Probing container should *not* be restarted with a exec \"cat /tmp/health\" liveness probe"
  - "[sig-node] Probing container should be restarted with a exec \"cat /tmp/health\" liveness probe"
timeout: 2m
steps:
  - use: fixtures/one-falls-sick.yaml
    with:
      well: &probe {exec: {command: [cat, /tmp/healthz]}, periodSeconds: 1, timeoutSeconds: 10}
      sick: *probe
      illness: rm /tmp/healthz
