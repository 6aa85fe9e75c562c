title: An eviction is refused until its disruption budget is relaxed
upstream: "[sig-apps] DisruptionController should block an eviction until the PDB is updated to allow it"
steps:
  - create: [fixtures/budget.yaml, ../fixtures/stray-pod.yaml]
  - expect: pdb/web
    match: {status: {currentHealthy: 1}}
  - evict: pod/stray
    fails: {code: 429, message: disruption budget}
  - patch: pdb/web
    merge: {spec: {minAvailable: 0}}
  - evict: pod/stray
  - expect: pod/stray
    absent: true
