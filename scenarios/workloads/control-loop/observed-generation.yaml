title: observedGeneration follows a Deployment's generation, which its spec and annotations raise and its labels do not
steps:
  - create: ../../apply/fixtures/idle.yaml
    match: {metadata: {generation: 1}}
  - {expect: deployment/idle, match: {status: {observedGeneration: 1}}}
  - patch: deployment/idle
    merge: ${{ item.change }}
    match: {metadata: {generation: "${{ item.generation }}"}}
    each:
      - {change: {spec: {minReadySeconds: 1}}, generation: 2}
      - {change: {metadata: {labels: {team: shop}}}, generation: 2}
      - {change: {metadata: {annotations: {team: shop}}}, generation: 3}
  - {expect: deployment/idle, match: {status: {observedGeneration: 3}}}
