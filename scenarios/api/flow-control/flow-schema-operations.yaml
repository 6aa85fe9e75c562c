title: FlowSchemas support every API operation
upstream: "[sig-api-machinery] API priority and fairness should support FlowSchema API operations"
steps:
  - use: ../../fixtures/in-discovery.yaml
    with: {api: flowcontrol.apiserver.k8s.io/v1, resources: [flowschemas/status]}
  - use: ../../fixtures/api-operations.yaml
    with:
      resource: flowschemas.flowcontrol.apiserver.k8s.io
      sample:
        apiVersion: flowcontrol.apiserver.k8s.io/v1
        kind: FlowSchema
        metadata: {name: "${{ namespace }}"}
        spec:
          matchingPrecedence: 9999
          priorityLevelConfiguration: {name: global-default}
          rules:
            - subjects: [{kind: User, user: {name: "${{ namespace }}"}}]
              nonResourceRules: [{verbs: [get], nonResourceURLs: [/version]}]
