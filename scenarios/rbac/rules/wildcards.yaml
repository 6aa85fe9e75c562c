title: A star stands for any verb, resource or group, and for nothing inside a name
steps:
  - use: ../fixtures/grant.yaml
    with:
      user: bob
      rules:
        - {apiGroups: [""], resources: [configmaps], verbs: ["*"]}
        - {apiGroups: [batch], resources: ["*"], verbs: [get]}
        - {apiGroups: ["*"], resources: [events], verbs: [list]}
        - {apiGroups: [apps], resources: ["*/scale"], verbs: [patch]}
        - {apiGroups: [""], resources: [pods/*, secret*], verbs: [get]}
        - {apiGroups: [""], resources: [services], resourceNames: ["*"], verbs: [get]}
  - as: bob
    can-i:
      deletecollection configmaps: true
      get cronjobs: true
      list cronjobs: false
      list events: true
      list events.events.k8s.io: true
      patch statefulsets: false
      get secrets: false
      get services/web: false
  - {as: bob, can-i: get jobs, subresource: status}
  - {as: bob, can-i: patch statefulsets, subresource: scale}
  - {as: bob, can-i: get pods, subresource: log, allowed: false}
  - {as: bob, create: ../../fixtures/settings.yaml}
  - {as: bob, get: service/web, fails: Forbidden}
