title: The config commands build a private kubeconfig, and view hides its token unless asked
steps:
  - script: |
      folder=$(mktemp -d) && trap 'rm -r "$folder"' EXIT
      export KUBECONFIG=$folder/config
      kubectl config set-cluster lab --server https://lab.invalid
      kubectl config set-credentials alice --token made-up
      kubectl config set-context work --cluster lab --user alice
      kubectl config set-context play --cluster lab
      kubectl config use-context work
      kubectl config set-context --current --namespace shop
      ls -l "$KUBECONFIG"
      kubectl config view --raw -o 'jsonpath={.users[0].user.token}{"\n"}'
      kubectl config view --minify >&2
    that:
      - stdout.matches('\n-rw-------') && stdout.endsWith('\nmade-up\n')
      - "fromYaml(stderr).contexts == [{'name': 'work', 'context': {'cluster': 'lab', 'user': 'alice', 'namespace': 'shop'}}]"
      - fromYaml(stderr).users[0].user.token == 'REDACTED'
      - fromYaml(stderr).apiVersion == 'v1' && fromYaml(stderr).kind == 'Config'
      - "stderr.contains('preferences: {}') == (cluster.minor < 34)"
    contains: |
      Cluster "lab" set.
      User "alice" set.
      Context "work" created.
      Context "play" created.
      Switched to context "work".
      Context "work" modified.
