title: Two managers each keep their own fields
tags: [core]
steps:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: {left: "1"}}
    field-manager: alice
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: {right: "2"}}
    field-manager: bob
    snapshot: both
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}}
    field-manager: alice
    match: {data: {right: "2"}}
    exact: [data]
