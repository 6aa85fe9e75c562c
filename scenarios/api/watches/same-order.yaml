title: Watches that start at different events agree on the order of all that follows
upstream: "[sig-api-machinery] Watchers should receive events on concurrent watches in same order"
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: red, labels: {team: red}}}
    save: {first: object.metadata.resourceVersion}
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: blue, labels: {team: blue}}}
    save: {second: object.metadata.resourceVersion}
  - patch: configmap/red
    merge: {data: {turn: "3"}}
    save: {third: object.metadata.resourceVersion}
  - watch: configmaps
    selector: team
    from: ${{ first }}
    during:
      - watch: configmaps
        selector: team
        from: ${{ second }}
        during:
          - watch: configmaps
            selector: team
            from: ${{ third }}
            # Each turn is written once, so it stands for one resource version.
            during:
              - {patch: configmap/blue, merge: {data: {turn: "4"}}}
              - {patch: configmap/red, merge: {data: {turn: "5"}}}
            exactly: true
            sees: [&fourth {match: {data: {turn: "4"}}}, &fifth {match: {data: {turn: "5"}}}]
        exactly: true
        sees: [&third {that: object.metadata.resourceVersion == third}, *fourth, *fifth]
    exactly: true
    sees: [{that: object.metadata.resourceVersion == second}, *third, *fourth, *fifth]
