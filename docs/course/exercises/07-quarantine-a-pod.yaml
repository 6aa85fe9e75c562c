title: Take a pod out of its Deployment
task: |
  One pod of the Deployment web, in the namespace ${{ namespace }}, is to be kept for study.
  Change its label app to quarantine, and watch the ReplicaSet let go of it and make another.
setup:
  - apply: fixtures/web.yaml
  - expect: pods
    count: 2
    ready: true
    save: {originals: "objects.map(pod, pod.metadata.uid)"}
checks:
  - title: one of the first two pods is in quarantine, with no owner
    points: 2
    hint: Changing a label that is there already takes --overwrite.
    expect: pods
    selector: app=quarantine
    count: 1
    that: [object.metadata.uid in originals, "!has(object.metadata.ownerReferences)"]
  - title: the Deployment has two ready pods
    guard: true
    expect: pods
    selector: app=web
    count: 2
    ready: true
solutions:
  relabel:
    - patch: pods
      limit: 1
      merge: {metadata: {labels: {app: quarantine}}}
mistakes:
  a-new-pod:
    steps: [{kubectl: "run study --image=nginx:1.27 --labels=app=quarantine"}]
    loses: ["one of the first two pods is in quarantine, with no owner"]
