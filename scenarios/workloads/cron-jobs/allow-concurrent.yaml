title: A CronJob that allows it starts a Job beside one that is still running
upstream: "[sig-apps] CronJob should schedule multiple jobs concurrently"
steps:
  - use: fixtures/second-run.yaml
    with: {policy: Allow}
  - expect: jobs
    count: 2
    match: {status: {active: 1}}
