title: A pod reaches the pods of every node, and so does a node
upstream:
  - "[sig-network] Networking Granular Checks: Pods should function for intra-pod communication: http"
  - "[sig-network] Networking Granular Checks: Pods should function for node-pod communication: http"
timeout: 2m
steps:
  - create:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: server}
      spec:
        selector: {matchLabels: {app: server}}
        template:
          metadata: {labels: {app: server}}
          spec:
            terminationGracePeriodSeconds: 1
            containers:
              - name: main
                image: busybox:1.36
                command: [sh, -c, "hostname >/tmp/index.html; exec httpd -f -p 8080 -h /tmp"]
                readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: on-host}
      spec:
        hostNetwork: true
        terminationGracePeriodSeconds: 1
        containers: [{name: main, image: busybox:1.36, command: [sleep, "3600"]}]
  - expect: pods
    selector: app=server
    ready: true
    save: {servers: objects}
  - expect: pod/on-host
    ready: true
  - exec: daemonset/server
    <<: &ask-each
      each: ${{ servers }}
      command: timeout 5 wget -qO- http://${{ item.status.podIP }}:8080
      retry: true
      that: stdout.trim() == item.metadata.name
  - exec: pod/on-host
    <<: *ask-each
