title: A suspended CronJob starts no Job until it is resumed
upstream: "[sig-apps] CronJob should not schedule jobs when suspended"
steps:
  - create: fixtures/yearly.yaml
  - patch: cronjob/report
    merge: {spec: {suspend: true}}
  - use: fixtures/fall-due.yaml
    with: {month: 1}
  - expect: jobs
    absent: true
    holds: 1s
  - patch: cronjob/report
    merge: {spec: {suspend: false}}
  - expect: jobs
    count: 1
