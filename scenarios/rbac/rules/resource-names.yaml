title: A rule with resourceNames covers those objects, a list that selects one by name, and no create
steps:
  - create: [../../fixtures/settings.yaml, {apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]
  - use: ../fixtures/grant.yaml
    with:
      user: bob
      rules: [{apiGroups: [""], resources: [configmaps], resourceNames: [settings, new], verbs: [get, list, create]}]
  - {as: bob, get: configmap/settings, match: {data: {colour: blue}}}
  - {as: bob, get: configmap/other, fails: Forbidden}
  - {as: bob, get: configmaps, fails: Forbidden}
  - {as: bob, get: configmaps, field-selector: metadata.name=settings, that: size(objects) == 1}
  - {as: bob, create: {apiVersion: v1, kind: ConfigMap, metadata: {name: new}}, fails: Forbidden}
