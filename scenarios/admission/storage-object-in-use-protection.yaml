title: StorageObjectInUseProtection gives new claims and volumes their finalizers
steps:
  # Dry runs, because a controller would add the finalizers to stored objects too.
  - create: fixtures/claim.yaml
    template: true
    dry-run: true
    match: {metadata: {finalizers: [kubernetes.io/pvc-protection]}}
  - create: fixtures/volume.yaml
    template: true
    dry-run: true
    match: {metadata: {finalizers: [kubernetes.io/pv-protection]}}
