title: Each watcher hears of the objects that its selector matches, and of no others
upstream: "[sig-api-machinery] Watchers should observe add, update, and delete watch notifications on configmaps"
steps:
  - watch: configmaps
    selector: team in (red, blue)
    during:
      - watch: configmaps
        selector: team=red
        during:
          - watch: configmaps
            selector: team=blue
            during:
              - {use: fixtures/short-life.yaml, each: [red, green, blue], with: {team: "${{ item }}"}}
            exactly: true
            sees:
              - {type: ADDED, match: {metadata: {name: blue}}}
              - {type: MODIFIED, match: {metadata: {name: blue}}}
              - {type: DELETED, match: {metadata: {name: blue}}}
        exactly: true
        sees:
          - {type: ADDED, match: {metadata: {name: red}}}
          - {type: MODIFIED, match: {metadata: {name: red}}}
          - {type: DELETED, match: {metadata: {name: red}}}
    exactly: true
    sees:
      - {type: ADDED, match: {metadata: {name: red}}}
      - {type: MODIFIED, match: {metadata: {name: red}}}
      - {type: DELETED, match: {metadata: {name: red}}}
      - {type: ADDED, match: {metadata: {name: blue}}}
      - {type: MODIFIED, match: {metadata: {name: blue}}}
      - {type: DELETED, match: {metadata: {name: blue}}}
