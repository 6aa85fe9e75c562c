title: With the DNS policy None, a pod's resolver has only what its dnsConfig says
upstream: "[sig-network] DNS should support configurable pod DNS nameservers"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        dnsPolicy: None
        dnsConfig: {nameservers: [192.0.2.53], searches: [shop.example.com]}
        containers: [{name: main, image: busybox:1.36, command: [cat, /etc/resolv.conf]}]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    that: stdout.trim().split('\n').sort() == ['nameserver 192.0.2.53', 'search shop.example.com']
