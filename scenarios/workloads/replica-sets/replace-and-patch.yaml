title: A ReplicaSet follows a replaced and a patched spec
upstream: "[sig-apps] ReplicaSet Replace and Patch tests"
steps:
  - create: ../fixtures/replica-set.yaml
  - expect: pods
    count: 1
    ready: true
  - edit: replicaset/web
    merge: {spec: {replicas: 2}}
  - expect: replicaset/web
    match: {status: {replicas: 2, readyReplicas: 2}}
  - patch: replicaset/web
    strategic: {spec: {replicas: 3, template: {metadata: {labels: {release: second}}}}}
  - expect: pods
    count: 3
    ready: true
  - title: Only the added pod has the new template
    expect: pods
    selector: release=second
    count: 1
