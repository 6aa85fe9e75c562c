title: A disruption budget's status can be replaced and patched
upstream: "[sig-apps] DisruptionController should update/patch PodDisruptionBudget status"
steps:
  - create: [fixtures/budget.yaml, ../fixtures/stray-pod.yaml]
  - expect: pdb/web
    match: {status: {currentHealthy: 1}}
  - edit: pdb/web
    subresource: status
    merge: {status: {disruptedPods: {stray: "${{ string(now()) }}"}}}
  - title: The controller takes the pod as disrupted
    expect: pdb/web
    match: {status: {expectedPods: 1, currentHealthy: 0}}
    that: "'stray' in object.status.disruptedPods"
  - patch: pdb/web
    subresource: status
    merge: {status: {disruptedPods: null}}
  - expect: pdb/web
    match: {status: {currentHealthy: 1, disruptedPods: null}}
