title: Each replica of a ReplicaSet answers for itself
upstream: "[sig-apps] ReplicaSet should serve a basic image on each replica with a public image"
timeout: 2m
steps:
  - create:
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: server}
      spec:
        replicas: 2
        selector: {matchLabels: {app: server}}
        template:
          metadata: {labels: {app: server}}
          spec:
            terminationGracePeriodSeconds: 1
            containers:
              - {name: main, image: busybox:1.36, command: [sh, -c, "hostname >/tmp/index.html; exec httpd -f -p 8080 -h /tmp"]}
  - expect: pods
    count: 2
    ready: true
    save: {pods: "objects.map(pod, pod.metadata.name)"}
  - http: pod/${{ item }}
    each: ${{ pods }}
    port: 8080
    retry: true
    contains: ${{ item }}
