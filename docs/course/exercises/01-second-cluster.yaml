title: Work on a second cluster
task: |
  A second cluster is described in ${{ clusters.staging.kubeconfig }}.
  Leave your own kubeconfig as it is, and use --kubeconfig to create a ConfigMap
  named release, with channel=staging, in that cluster's namespace ${{ namespace }}.
setup:
  - create-cluster: staging
    local: "${{ cluster.version }}"
    nodes: 1
checks:
  - title: the second cluster has the ConfigMap
    points: 2
    hint: Without --kubeconfig, kubectl talks to the cluster of your current context.
    expect: configmap/release
    cluster: staging
    match: {data: {channel: staging}}
  - title: your own cluster does not
    guard: true
    hint: Delete the copy that you made there.
    expect: configmap/release
    absent: true
solutions:
  flag:
    - kubectl: >-
        --kubeconfig ${{ clusters.staging.kubeconfig }} -n ${{ namespace }}
        create configmap release --from-literal=channel=staging
mistakes:
  current-context:
    steps: [{kubectl: create configmap release --from-literal=channel=staging}]
    loses: [the second cluster has the ConfigMap, your own cluster does not]
