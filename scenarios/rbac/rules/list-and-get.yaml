title: get does not allow a list, and list shows the content of what get is refused
steps:
  - create: ../../fixtures/settings.yaml
  - use: ../fixtures/grant.yaml
    with: {user: getter, rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]}
  - use: ../fixtures/grant.yaml
    with: {user: lister, rules: [{apiGroups: [""], resources: [configmaps], verbs: [list]}]}
  - {as: getter, get: configmap/settings}
  - {as: getter, get: configmaps, fails: {code: 403, message: cannot list}}
  - {as: lister, get: configmaps, where: has(object.data.colour), match: {data: {colour: blue}}}
  - {as: lister, get: configmap/settings, fails: {code: 403, message: cannot get}}
  - title: Only who may get an object learns that it is missing
    as: lister
    get: configmap/missing
    fails: Forbidden
  - {as: getter, get: configmap/missing, fails: NotFound}
