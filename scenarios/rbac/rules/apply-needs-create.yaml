title: Server-side apply takes the patch verb, and create too when the object is new
steps:
  - use: ../fixtures/grant.yaml
    with: {user: bob, rules: [{apiGroups: [""], resources: [configmaps], verbs: [patch]}]}
  - {as: bob, apply: ../../fixtures/settings.yaml, fails: Forbidden}
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
  - {as: bob, apply: ../../fixtures/settings.yaml, match: {data: {colour: blue}}}
