title: With a back-off limit for each index, failing indexes are tried again and the others finish
upstream: "[sig-apps] Job should execute all indexes despite some failing when using backoffLimitPerIndex"
tags: [slow]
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
        completions: 4
        parallelism: 4
        backoffLimitPerIndex: 1
        template: ${{ waiting }}
  - title: The odd indexes fail twice
    use: fixtures/end.yaml
    each: [1, 3, 0, 2, 1, 3]
    with: {index: "${{ item }}", code: "${{ item % 2 }}"}
  - expect: job/work
    condition: Failed
    match: {status: {completedIndexes: "0,2", failedIndexes: "1,3", succeeded: 2, failed: 4}}
