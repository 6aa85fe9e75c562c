title: A ServiceAccount can be patched, listed, updated and deleted, and a watch tells of it
upstream:
  - "[sig-auth] ServiceAccounts should run through the lifecycle of a ServiceAccount"
  - "[sig-auth] ServiceAccounts should update a ServiceAccount"
steps:
  - watch: serviceaccounts
    selector: team=red
    during:
      - create: {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, labels: {team: red}}}
      - patch: serviceaccount/robot
        strategic: {automountServiceAccountToken: false}
        match: {automountServiceAccountToken: false}
      - get: serviceaccounts
        selector: team=red
        match: {metadata: {name: robot}, automountServiceAccountToken: false}
      - edit: serviceaccount/robot
        merge: {automountServiceAccountToken: true}
      - get: serviceaccount/robot
        match: {automountServiceAccountToken: true}
      - delete: serviceaccount/robot
    sees: [{type: ADDED, match: {metadata: {name: robot}}}, {type: DELETED}]
