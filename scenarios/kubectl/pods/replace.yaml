title: kubectl replaces a pod's image in place, and with --force makes the pod anew
upstream: "[sig-cli] Kubectl client Kubectl replace should update a single-container pod's image"
steps:
  # With its input open, busybox's shell keeps running.
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: solo}
      spec: {terminationGracePeriodSeconds: 1, containers: [{name: main, image: registry.k8s.io/pause:3.10, stdin: true}]}
  - expect: pod/solo
    ready: true
    save: {first: object}
  - kubectl: replace --filename=-
    stdin: >-
      ${{ toJson({'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'solo'}, 'spec': first.spec})
        .replace('registry.k8s.io/pause:3.10', 'busybox:1.36') }}
  - expect: pod/solo
    match: {metadata: {uid: "${{ first.metadata.uid }}"}, spec: {containers: [{image: "busybox:1.36"}]}}
    that: object.status.containerStatuses[0].image.contains('busybox')
  - kubectl: replace --force --filename=../../fixtures/pod.yaml
  - expect: pod/solo
    ready: true
    match: {spec: {containers: [{image: registry.k8s.io/pause:3.10}]}}
    that: object.metadata.uid != first.metadata.uid
