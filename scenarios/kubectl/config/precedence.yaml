title: KUBECONFIG outranks the file in the home folder, and --kubeconfig outranks both
steps:
  - script: |
      home=$(mktemp -d) && trap 'rm -r "$home"' EXIT
      mkdir "$home/.kube"
      echo '{apiVersion: v1, kind: Config, current-context: home}' >"$home/.kube/config"
      export HOME=$home
      unset KUBECONFIG
      kubectl config current-context
      export KUBECONFIG=fixtures/east.yaml
      kubectl config current-context
      kubectl config current-context --kubeconfig fixtures/west.yaml
    that: stdout == 'home\neast\nwest\n'
