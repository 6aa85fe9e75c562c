title: A namespace can be patched and updated
upstream:
  - "[sig-api-machinery] Namespaces should patch a Namespace"
  - "[sig-api-machinery] Namespaces should apply an update to a Namespace"
steps:
  - patch: namespace/${{ namespace }}
    strategic: {metadata: {labels: {team: red}}}
  - get: namespace/${{ namespace }}
    match: {metadata: {labels: {team: red}}}
  - edit: namespace/${{ namespace }}
    merge: {metadata: {labels: {team: blue}}}
  - get: namespace/${{ namespace }}
    match: {metadata: {labels: {team: blue}}}
