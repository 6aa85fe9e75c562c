title: A disruption budget's status counts the disruptions that it allows
upstream: "[sig-apps] DisruptionController should observe PodDisruptionBudget status updated"
steps:
  - create: [fixtures/budget.yaml, ../../fixtures/web.yaml]
  - expect: pdb/web
    match: {status: {expectedPods: 2, currentHealthy: 2, desiredHealthy: 1, disruptionsAllowed: 1}}
  - scale: deployment/web
    replicas: 1
  - expect: pdb/web
    condition: {DisruptionAllowed: false}
    match: {status: {currentHealthy: 1, disruptionsAllowed: 0}}
