title: A Member is on the roster for as long as it exists
steps:
  - each: [ada, bob]
    apply:
      apiVersion: team.example.com/v1
      kind: Member
      metadata: {name: "${{ item }}"}
      spec: {role: pilot}
  - expect: configmap/roster
    match: {data: {ada: pilot, bob: pilot}}
  - expect: member/ada
    match: {metadata: {finalizers: [team.example.com/roster]}}

  - patch: member/bob
    merge: {spec: {role: cook}}
  - expect: configmap/roster
    match: {data: {bob: cook}}

  # This waits until the Member is gone, and by then its entry must be too.
  - delete: member/ada
  - get: configmap/roster
    that: keys(object.data) == ['bob']
