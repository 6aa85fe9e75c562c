title: A Job stops as soon as more indexes have failed than maxFailedIndexes
upstream: "[sig-apps] Job should terminate job execution when the number of failed indexes exceeds maxFailedIndexes"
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
        completions: 3
        parallelism: 1
        backoffLimitPerIndex: 0
        maxFailedIndexes: 1
        template: ${{ waiting }}
  - use: fixtures/end.yaml
    each: [0, 1]
    with: {index: "${{ item }}", code: 1}
  - expect: job/work
    match:
      status: {failedIndexes: "0,1", conditions: [{type: Failed, status: "True", reason: MaxFailedIndexesExceeded}]}
  - title: The last index never ran
    get: pods
    that: size(objects) == 2
