title: A CronJob with the Replace policy deletes the running Job for the new one
upstream: "[sig-apps] CronJob should replace jobs when ReplaceConcurrent"
steps:
  - use: fixtures/second-run.yaml
    with: {policy: Replace}
  - expect: jobs
    count: 1
    match: {status: {active: 1}}
    that: object.metadata.name != first
