title: Client-side apply resets what the file sets, removes what it dropped, and keeps what others added
steps:
  - kubectl: apply -f -
    stdin: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {set: file, dropped: file}
    contains: configmap/settings created
  - patch: configmap/settings
    merge: {metadata: {labels: {by: hand}, annotations: {by: hand}}, data: {set: hand, added: hand}}
  - kubectl: apply -f -
    stdin: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {set: file}
    contains: configmap/settings configured
  - get: configmap/settings
    match: {metadata: {labels: {by: hand}, annotations: {by: hand}}, data: {set: file, added: hand}}
    exact: [data]
