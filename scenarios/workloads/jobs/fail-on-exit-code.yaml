title: A pod failure policy fails the whole Job on one pod's exit code
upstream: "[sig-apps] Job should allow to use the pod failure policy on exit code to fail the job early"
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
        backoffLimit: 6
        podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}]}
        template: ${{ waiting }}
  - use: fixtures/end.yaml
    with: {index: 0, code: 42}
  - expect: job/work
    match: {status: {conditions: [{type: Failed, status: "True", reason: PodFailurePolicy}]}}
