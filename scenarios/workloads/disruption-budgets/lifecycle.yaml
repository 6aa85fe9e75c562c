title: A disruption budget is created, replaced, patched and deleted
upstream: "[sig-apps] DisruptionController should create a PodDisruptionBudget"
steps:
  - create: fixtures/budget.yaml
  - edit: pdb/web
    merge: {spec: {minAvailable: 20%}}
    match: {spec: {minAvailable: 20%}}
  - patch: pdb/web
    merge: {spec: {minAvailable: 30%}}
  - get: pdb/web
    match: {metadata: {generation: 3}, spec: {minAvailable: 30%}}
  - delete: pdb/web
  - get: pdb/web
    fails: NotFound
