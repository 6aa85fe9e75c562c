title: A Job runs as many pods as its parallelism, and they go when it is deleted
upstream: "[sig-apps] Job should delete a job"
steps:
  - create: fixtures/endless.yaml
  - expect: job/work
    match: {status: {active: 2, ready: 2}}
  - expect: pods
    count: 2
  - delete: job/work
  - get: job/work
    fails: NotFound
  - expect: pods
    absent: true
