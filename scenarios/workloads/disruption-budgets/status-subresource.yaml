title: A disruption budget's status can be replaced and patched
upstream: "[sig-apps] DisruptionController should update/patch PodDisruptionBudget status"
steps:
  - create: [fixtures/budget.yaml, ../fixtures/stray-pod.yaml]
  - expect: pdb/web
    match: {status: {currentHealthy: 1}}
  - replace:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      status: {disruptedPods: {stray: "${{ string(now()) }}"}}
    subresource: status
    resource-version: latest
    retry: true
  - title: The controller takes the pod as disrupted
    expect: pdb/web
    match: {status: {expectedPods: 1, currentHealthy: 0}}
    that: "'stray' in object.status.disruptedPods"
  - patch: pdb/web
    subresource: status
    merge: {status: {disruptedPods: null}}
  - expect: pdb/web
    match: {status: {currentHealthy: 1, disruptedPods: null}}
