title: A container is restarted when its liveness URL answers with an error, and only then
upstream:
  - "[sig-node] Probing container should *not* be restarted with a /healthz http liveness probe"
  - "[sig-node] Probing container should be restarted with a /healthz http liveness probe"
timeout: 2m
steps:
  - use: fixtures/one-falls-sick.yaml
    with:
      well: {httpGet: {port: 8080, path: /healthz}, periodSeconds: 1, timeoutSeconds: 10}
      sick: {httpGet: {port: 8081, path: /healthz}, periodSeconds: 1, timeoutSeconds: 10}
      illness: rm /tmp/healthz
