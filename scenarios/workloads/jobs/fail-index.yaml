title: The FailIndex action gives an index up without trying it again
upstream: "[sig-apps] Job should mark indexes as failed when the FailIndex action is matched in podFailurePolicy"
timeout: 2m
steps:
  - create: fixtures/waiting.yaml
    save: {waiting: object.template}
  - create:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: work}
      spec:
        completionMode: Indexed
        completions: 2
        parallelism: 2
        backoffLimitPerIndex: 1
        podFailurePolicy: {rules: [{action: FailIndex, onExitCodes: {operator: In, values: [42]}}]}
        template: ${{ waiting }}
  - use: fixtures/end.yaml
    with: {index: 0, code: 42}
  - use: fixtures/end.yaml
    with: {index: 1, code: 0}
  - expect: job/work
    condition: Failed
    match: {status: {failedIndexes: "0", completedIndexes: "1", failed: 1}}
