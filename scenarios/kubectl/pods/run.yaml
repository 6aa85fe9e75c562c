title: kubectl runs a pod from an image, and a dry run on the server does not change that image
upstream:
  - "[sig-cli] Kubectl client Kubectl run pod should create a pod from an image when restart is Never"
  - "[sig-cli] Kubectl client Kubectl server-side dry-run should check if kubectl can dry-run update Pods"
steps:
  - kubectl: run solo --image=registry.k8s.io/pause:3.10 --restart=Never
  - expect: pod/solo
    ready: true
    match: {spec: {restartPolicy: Never}}
    that: &pause object.spec.containers.map(it, it.image) == ['registry.k8s.io/pause:3.10']
  - kubectl: [patch, pod/solo, --dry-run=server, --output=json, --patch, '{"spec": {"containers": [{"name": "solo", "image": "busybox:1.36"}]}}']
    that: fromJson(stdout).spec.containers[0].image == 'busybox:1.36'
  - get: pod/solo
    that: *pause
