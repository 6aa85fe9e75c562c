title: Get a pod scheduled
task: |
  The pod of the Deployment report, in the namespace ${{ namespace }}, stays Pending.
  Find out why, and change the Deployment so that it runs.
setup:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: report}
      spec:
        selector: {matchLabels: {app: report}}
        template:
          metadata: {labels: {app: report}}
          spec:
            nodeSelector: {disk: tape}
            containers: [{name: report, image: "nginx:1.27"}]
checks:
  - title: report has a ready pod
    hint: The events in kubectl describe pod say what the scheduler could not find.
    expect: deployment/report
    that: object.spec.replicas >= 1
    ready: true
solutions:
  no-selector:
    - patch: deployment/report
      merge: {spec: {template: {spec: {nodeSelector: null}}}}
mistakes:
  delete-the-pod:
    steps: [{delete: pods, selector: app=report}]
    loses: [report has a ready pod]
  scale-to-zero:
    steps: [{scale: deployment/report, replicas: 0}]
    loses: [report has a ready pod]
