title: At least two ready nodes take any pod
upstream: "[sig-architecture] Conformance Tests should have at least two untainted nodes"
steps:
  - expect: nodes
    where: >-
      !object.spec.?unschedulable.orValue(false) &&
      object.spec.?taints.orValue([]).all(it, it.effect == 'PreferNoSchedule') &&
      object.status.conditions.exists(it, it.type == 'Ready' && it.status == 'True')
    that: size(objects) >= 2
