title: A suspended Job is patched, replaced, found across namespaces and deleted by label
upstream: "[sig-apps] Job should manage the lifecycle of a job"
steps:
  - create:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: work}
      spec:
        suspend: true
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: registry.k8s.io/pause:3.10}]}}
  - expect: job/work
    condition: Suspended
    match: {status: {active: 0}}
  - patch: job/work
    merge: {metadata: {labels: {trial: "${{ namespace }}"}}}
    match: {metadata: {labels: {trial: "${{ namespace }}"}}}
  - edit: job/work
    merge: {metadata: {annotations: {replaced: "true"}}}
  - get: jobs
    all-namespaces: true
    selector: trial=${{ namespace }}
    match: {metadata: {annotations: {replaced: "true"}}}
    that: size(objects) == 1
  - delete: jobs
    selector: trial=${{ namespace }}
    collection: true
  - expect: jobs
    absent: true
