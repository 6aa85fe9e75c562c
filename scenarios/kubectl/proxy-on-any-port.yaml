title: kubectl proxy picks a free port, and serves the API there to a client with no credentials
upstream: "[sig-cli] Kubectl client Proxy server should support proxy with --port 0"
steps:
  - script: |
      read -r started < <(exec kubectl proxy --port=0)
      kubectl --kubeconfig=/dev/null --server="http://${started##* }" get --raw /api
    that: "'v1' in fromJson(stdout).versions"
