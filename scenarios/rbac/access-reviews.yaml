title: Reviews answer for any user, for a user in one namespace, and with the caller's own rules
vars:
  api: /apis/authorization.k8s.io/v1
steps:
  - apply: [../fixtures/deployer.yaml, ../fixtures/bob-deploys.yaml]
  - request: POST ${{ api }}/subjectaccessreviews
    each: [{in: "${{ namespace }}", allowed: true}, {in: default, allowed: false}]
    body: {spec: {user: bob, resourceAttributes: {namespace: "${{ item['in'] }}", verb: create, group: apps, resource: deployments}}}
    match: {status: {allowed: "${{ item.allowed }}"}}
  - request: POST ${{ api }}/namespaces/${{ namespace }}/localsubjectaccessreviews
    body: {spec: {user: bob, resourceAttributes: {namespace: "${{ namespace }}", verb: create, group: apps, resource: deployments}}}
    that: object.status.allowed && object.status.reason.contains('bob-deploys')
  - title: A local review cannot ask about another namespace
    request: POST ${{ api }}/namespaces/${{ namespace }}/localsubjectaccessreviews
    body: {spec: {user: bob, resourceAttributes: {namespace: default, verb: get, resource: pods}}}
    fails: {message: must match metadata.namespace}
  - request: POST ${{ api }}/selfsubjectrulesreviews
    as: bob
    body: {spec: {namespace: "${{ namespace }}"}}
    match: {status: {resourceRules: [{apiGroups: [apps], resources: [deployments], verbs: [create, patch]}]}}
  - title: Asking about others is a right of its own
    request: POST ${{ api }}/subjectaccessreviews
    as: bob
    body: {spec: {user: carol, resourceAttributes: {verb: get, resource: pods}}}
    fails: Forbidden
