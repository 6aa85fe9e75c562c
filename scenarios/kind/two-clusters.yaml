title: Two clusters share nothing, and one outlives the other
tags: [core, kind]
needs: [kind]
steps:
  - create-cluster: east
    image: ${{ kind_image }}
  - create-cluster: west
    image: ${{ kind_image }}
  - {cluster: east, create: ../fixtures/settings.yaml}
  - {cluster: west, get: configmap/settings, fails: NotFound}
  - cluster: west
    kubectl: get configmap settings --kubeconfig ${{ clusters.east.kubeconfig }} -n ${{ namespace }} -o name
    contains: configmap/settings
  - delete-cluster: east
  - {cluster: west, create: ../fixtures/settings.yaml}
