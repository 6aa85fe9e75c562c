title: kubectl patches an annotation onto each running pod of a ReplicationController
upstream: "[sig-cli] Kubectl client Kubectl patch should add annotations for pods in rc"
steps:
  - create: fixtures/store.yaml
  - expect: pods
    count: 2
    ready: true
    save: {names: "objects.map(it, it.metadata.name)"}
  - kubectl: [patch, pods, "${{ names[0] }}", "${{ names[1] }}", --patch, '{"metadata": {"annotations": {"seen": "today"}}}']
  - get: pods
    match: {metadata: {annotations: {seen: today}}}
