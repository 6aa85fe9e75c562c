title: kubectl proxy lends its credentials to plain HTTP, and once it has ended its port refuses at once
steps:
  - create: ../fixtures/settings.yaml
  - script: |
      exec 3< <(exec kubectl proxy --port 0 --accept-paths "^/api/v1/namespaces/$NAMESPACE/configmaps/settings$")
      proxy=$!
      read -r started <&3
      echo "$started"
      ask() {
        kubectl --kubeconfig /dev/null --server "http://${started##* }" get --raw "/api/v1/namespaces/$NAMESPACE/configmaps/settings"
      }
      ask
      kill "$proxy"
      cat <&3
      ask
    exit: 1
    contains: ["Starting to serve on 127.0.0.1:", '"colour":"blue"']
    that: stderr.contains('refused')
