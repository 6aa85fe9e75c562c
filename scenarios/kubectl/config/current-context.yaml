title: The current context picks the user and the namespace, which is default when it names none
steps:
  - use: ../../authentication/fixtures/robot-token.yaml
  - title: Two more contexts, in a file of their own
    script: |
      cluster=$(kubectl config view --minify -o 'jsonpath={.clusters[0].name}')
      folder=$(mktemp -d) && trap 'rm -r "$folder"' EXIT
      cat >"$folder/config" <<END
      current-context: shop
      users: [{name: robot, user: {token: "$TOKEN"}}]
      contexts:
        - {name: shop, context: {cluster: "$cluster", user: robot, namespace: shop}}
        - {name: bare, context: {cluster: "$cluster", user: robot}}
      END
      export KUBECONFIG=$folder/config:$KUBECONFIG
      kubectl get deployments 2>&1 || true
      kubectl get deployments --context bare 2>&1 || true
    env: {TOKEN: "${{ token }}"}
    that:
      - stdout.findAll('User "[^"]*"') == [1, 2].map(_, 'User "system:serviceaccount:' + namespace + ':robot"')
      - >-
        stdout.findAll('group "apps" in the namespace "\\w+"').map(it, it.split('"')[3]) == ['shop', 'default']
