title: A rule holds for its own API group only, and rules do not combine their parts
steps:
  - use: ../fixtures/grant.yaml
    with:
      user: bob
      rules:
        - {apiGroups: [""], resources: [deployments, pods], verbs: [list]}
        - {apiGroups: [apps], resources: [deployments], verbs: [delete]}
  - {as: bob, can-i: {list pods: true, delete deployments: true, list deployments: false, delete pods: false}}
  - {as: bob, get: deployments, fails: {code: 403, message: in API group "apps"}}
