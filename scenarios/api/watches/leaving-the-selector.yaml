title: To a watcher, an object is deleted when it leaves the selector and added when it comes back
upstream: "[sig-api-machinery] Watchers should observe an object deletion if it stops meeting the requirements of the selector"
steps:
  - watch: configmaps
    selector: team=red
    during:
      - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, labels: {team: red}}}
      - patch: configmap/settings
        each:
          - {metadata: {labels: {team: blue}}}
          - {data: {colour: unseen}}
          - {metadata: {labels: {team: red}}}
          - {data: {colour: seen}}
        merge: ${{ item }}
    exactly: true
    sees:
      - {type: ADDED}
      - {type: DELETED}
      - {type: ADDED, match: {data: {colour: unseen}}}
      - {type: MODIFIED, match: {data: {colour: seen}}}
