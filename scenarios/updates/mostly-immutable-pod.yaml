title: A pod's image can be changed, and its command and its list of containers cannot
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: pair}
      spec:
        schedulingGates: [{name: example.com/never}]
        containers: [{name: one, image: registry.k8s.io/pause:3.10}, {name: two, image: registry.k8s.io/pause:3.10}]
  - patch: pod/pair
    json: [{op: replace, path: /spec/containers/0/image, value: busybox:1.36}]
    match: {spec: {containers: [{name: one, image: busybox:1.36}]}}
  - patch: pod/pair
    json: [{op: add, path: /spec/containers/0/command, value: [sh]}]
    fails: {code: 422, message: pod updates may not change fields}
  - patch: pod/pair
    json: [{op: remove, path: /spec/containers/1}]
    fails: {code: 422, message: may not add or remove containers}
