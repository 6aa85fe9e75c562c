title: A TCP liveness probe asks only that the port is open, whatever HTTP would answer
upstream: "[sig-node] Probing container should *not* be restarted with a tcp:8080 liveness probe"
timeout: 2m
steps:
  - use: fixtures/one-falls-sick.yaml
    with:
      well: {tcpSocket: {port: 8080}, periodSeconds: 1, timeoutSeconds: 10}
      sick: {tcpSocket: {port: 8081}, periodSeconds: 1, timeoutSeconds: 10}
      illness: kill $(pidof httpd)
  - http: pod/main
    port: 8080
    fails: 404
