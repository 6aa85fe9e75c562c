title: A Job is complete once its success policy is met, whatever its other indexes do
upstream:
  - "[sig-apps] Job with successPolicy should succeeded when all indexes succeeded"
  - "[sig-apps] Job with successPolicy succeededCount rule should succeeded even when some indexes remain pending"
  - "[sig-apps] Job with successPolicy succeededIndexes rule should succeeded even when some indexes remain pending"
kubernetes: ">=1.31"
timeout: 2m
each: [{rule: all}, {rule: count}, {rule: indexes}]
vars:
  cases:
    all: {rule: {succeededCount: 2}, succeed: [0, 1], completed: "0,1"}
    count: {rule: {succeededCount: 1}, succeed: [0], completed: "0"}
    indexes: {rule: {succeededIndexes: "1"}, succeed: [1], completed: "1"}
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
        successPolicy: {rules: ["${{ cases[rule].rule }}"]}
        template: ${{ waiting }}
  - use: fixtures/end.yaml
    each: ${{ cases[rule].succeed }}
    with: {index: "${{ item }}", code: 0}
  - expect: job/work
    condition: Complete
    match:
      status:
        active: 0
        completedIndexes: ${{ cases[rule].completed }}
        conditions: [{type: SuccessCriteriaMet, status: "True", reason: SuccessPolicy}]
