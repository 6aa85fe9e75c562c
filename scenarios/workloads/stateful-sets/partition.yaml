title: A StatefulSet updates only the ordinals from its partition up, also when pods are deleted
upstream: "[sig-apps] StatefulSet Basic StatefulSet functionality should perform canary updates and phased rolling updates of template modifications"
timeout: 1m
steps:
  - create: ../fixtures/stateful-set.yaml
  - scale: statefulset/web
    replicas: 3
  - expect: statefulset/web
    ready: true
  - patch: statefulset/web
    merge:
      spec:
        updateStrategy: {rollingUpdate: {partition: 2}}
        template: {metadata: {labels: {release: second}}}
  - expect: statefulset/web
    match: {status: {readyReplicas: 3, currentReplicas: 2, updatedReplicas: 1}}
  - delete: pod/${{ item }}
    each: [web-0, web-2]
  - expect: pods
    count: 3
    condition: Ready
    that: has(object.metadata.labels.release) == (object.metadata.name == 'web-2')
  - patch: statefulset/web
    merge: {spec: {updateStrategy: {rollingUpdate: {partition: 1}}}}
  - expect: pods
    count: 3
    condition: Ready
    that: has(object.metadata.labels.release) == (object.metadata.name != 'web-0')
  - patch: statefulset/web
    merge: {spec: {updateStrategy: {rollingUpdate: {partition: 0}}}}
  - expect: pods
    count: 3
    ready: true
    match: {metadata: {labels: {release: second}}}
