title: kubectl scale takes replicas from a server-side apply, and get shows the owners only when asked
steps:
  - kubectl: apply --server-side -f ../apply/fixtures/idle.yaml
  - kubectl: scale deployment idle --replicas 4
  - kubectl: apply --server-side -f ../apply/fixtures/idle.yaml
    exit: 1
    contains: 'conflict with "kubectl" with subresource "scale" using apps/v1: .spec.replicas'
  - expect: deployment/idle
    match: {status: {observedGeneration: 2}}
  - kubectl: get deployment idle -o json --show-managed-fields
    that: >-
      sets.contains(fromJson(stdout).metadata.managedFields.map(m, m.operation + ' ' + m.?subresource.orValue('')),
      ['Apply ', 'Update scale', 'Update status'])
  - kubectl: get deployment idle -o json
    that: "!has(fromJson(stdout).metadata.managedFields)"
