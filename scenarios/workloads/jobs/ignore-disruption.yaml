title: A pod failure policy keeps evictions from counting against a Job
upstream: "[sig-apps] Job should allow to use a pod failure policy to ignore failure matching on DisruptionTarget condition"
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
        completions: 2
        parallelism: 2
        backoffLimit: 0
        podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
        template: ${{ waiting }}
  - expect: pods
    count: 2
    ready: true
  - evict: pods
  - use: fixtures/end.yaml
    each: [0, 1]
    with: {index: "${{ item }}", code: 0}
  - expect: job/work
    condition: Complete
    match: {status: {succeeded: 2, failed: 0}}
