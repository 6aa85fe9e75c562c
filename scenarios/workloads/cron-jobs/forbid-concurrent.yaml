title: A CronJob that forbids it starts no Job while one is still running
upstream: "[sig-apps] CronJob should not schedule new jobs when ForbidConcurrent"
steps:
  - use: fixtures/second-run.yaml
    with: {policy: Forbid}
  - expect: events
    field-selector: reason=JobAlreadyActive
  - get: jobs
    that: objects.map(job, job.metadata.name) == [first]
