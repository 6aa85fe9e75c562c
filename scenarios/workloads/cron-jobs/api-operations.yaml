title: CronJobs and their status take every operation
upstream: "[sig-apps] CronJob should support CronJob API operations"
vars:
  sample:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: report}
    spec:
      schedule: 0 0 1 1 *
      suspend: true
      jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: registry.k8s.io/pause:3.10}]}}}}
steps:
  - use: ../../fixtures/api-operations.yaml
    with: {resource: cronjobs.batch}
  - create: ${{ sample }}
  - patch: cronjob/report
    subresource: status
    merge: {status: {lastScheduleTime: "2024-01-01T00:00:00Z"}}
  - edit: cronjob/report
    subresource: status
    merge: {status: {lastSuccessfulTime: "2024-01-01T00:01:00Z"}}
  - get: cronjob/report
    subresource: status
    match: {status: {lastScheduleTime: "2024-01-01T00:00:00Z", lastSuccessfulTime: "2024-01-01T00:01:00Z"}}
