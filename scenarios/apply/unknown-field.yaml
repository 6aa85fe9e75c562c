title: An unknown field is refused, or draws a warning when validation is off
tags: [core]
kubernetes: ">=1.25"
vars:
  misspelt: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, dta: {colour: blue}}
steps:
  - create: ${{ misspelt }}
    fails: BadRequest
    snapshot: strict
  - create: ${{ misspelt }}
    validate: false
    warns: unknown field "dta"
    snapshot: lenient
