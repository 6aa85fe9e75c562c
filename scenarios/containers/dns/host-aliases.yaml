title: A pod's hostAliases are in its /etc/hosts
upstream: "[sig-node] Kubelet when scheduling an agnhost Pod with hostAliases should write entries to /etc/hosts"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        hostAliases: [{ip: 192.0.2.7, hostnames: [shop, till]}]
        containers: [{name: main, image: busybox:1.36, command: [cat, /etc/hosts]}]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    contains: "192.0.2.7\tshop\ttill"
