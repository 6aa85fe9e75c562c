title: A command that is run over a WebSocket returns its output and its exit code
upstream: "[sig-node] Pods should support remote command execution over websockets"
timeout: 2m
steps:
  - use: ../fixtures/client.yaml
  - exec: pod/client
    command: [sh, -c, "hostname; echo trouble >&2; exit 3"]
    exit: 3
    that: stdout == 'client\n' && stderr == 'trouble\n'
