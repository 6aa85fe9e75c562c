title: A CronJob starts a Job when its time comes
tags: [slow]
steps:
  - create: fixtures/yearly.yaml
  - patch: cronjob/report
    merge: {spec: {schedule: "* * * * *"}}
  - expect: jobs
    timeout: 2m
    match: {metadata: {ownerReferences: [{kind: CronJob, name: report}]}}
  - expect: cronjob/report
    that: object.status.lastScheduleTime.endsWith(':00Z')
