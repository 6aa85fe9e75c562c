title: PriorityLevelConfigurations support every API operation
upstream: "[sig-api-machinery] API priority and fairness should support PriorityLevelConfiguration API operations"
steps:
  - use: ../../fixtures/in-discovery.yaml
    with: {api: flowcontrol.apiserver.k8s.io/v1, resources: [prioritylevelconfigurations/status]}
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: prioritylevelconfigurations.flowcontrol.apiserver.k8s.io
      sample:
        apiVersion: flowcontrol.apiserver.k8s.io/v1
        kind: PriorityLevelConfiguration
        metadata: {name: "${{ namespace }}"}
        # The smallest share that every version takes, so that other levels keep theirs.
        spec: {type: Limited, limited: {nominalConcurrencyShares: 1, limitResponse: {type: Reject}}}
