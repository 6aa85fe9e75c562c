title: An aggregated ClusterRole has the rules of the roles that it selects, for as long as it selects them
steps:
  - create:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: {name: "${{ namespace }}"}
        aggregationRule: {clusterRoleSelectors: [{matchLabels: {example.com/part-of: "${{ namespace }}"}}]}
  - create:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: "${{ namespace }}-${{ item }}", labels: {example.com/part-of: "${{ namespace }}"}}
      rules: [{apiGroups: [""], resources: ["${{ item }}"], verbs: [list]}]
    each: [pods, services]
  - use: fixtures/bind.yaml
    with: {role: "${{ namespace }}", subject: {kind: User, name: bob}}
  - {as: bob, can-i: {list pods: true, list services: true, list secrets: false}}
  - patch: clusterrole/${{ namespace }}-pods
    merge: {metadata: {labels: null}}
  - expect: clusterrole/${{ namespace }}
    that: object.rules.map(rule, rule.resources) == [['services']]
  - {as: bob, can-i: {list pods: false, list services: true}, retry: true}
