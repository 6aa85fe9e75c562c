title: A URL is granted exactly or by prefix, and only through a ClusterRoleBinding
steps:
  - {as: serviceaccount/robot, request: GET /livez/ping, fails: 403}
  - use: ../fixtures/grant-everywhere.yaml
    with: {rules: [{nonResourceURLs: [/livez/ping, /example/*], verbs: [get]}]}
  - {as: serviceaccount/robot, request: GET /livez/ping, that: response.body == 'ok'}
  - as: serviceaccount/robot
    can-i: {get /livez/log: false, post /livez/ping: false, get /example/a/b: true, get /examples: false}
  - use: ../fixtures/bind.yaml
    with: {role: "${{ namespace }}", subject: {kind: User, name: bob}}
  - {as: bob, request: GET /livez/ping, fails: 403}
  - create:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: urls}
      rules: [{nonResourceURLs: [/livez/ping], verbs: [get]}]
    fails: {code: 422, message: namespaced rules cannot apply to non-resource URLs}
