title: Disruption budgets are listed across namespaces and deleted as a collection
upstream: "[sig-apps] DisruptionController Listing PodDisruptionBudgets for all namespaces should list and delete a collection of PodDisruptionBudgets"
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ namespace }}-other"}}
  - create:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web, namespace: "${{ item }}", labels: {trial: "${{ namespace }}"}}
      spec: {minAvailable: 1}
    each: ["${{ namespace }}", "${{ namespace }}-other"]
  - get: poddisruptionbudgets
    all-namespaces: true
    selector: trial=${{ namespace }}
    that: size(objects) == 2
  - delete: poddisruptionbudgets
    collection: true
  - get: poddisruptionbudgets
    all-namespaces: true
    selector: trial=${{ namespace }}
    that: objects.map(it, it.metadata.namespace) == [namespace + '-other']
