title: A pod with a hostname and the subdomain of a headless Service has a name of its own
upstream:
  - "[sig-network] DNS should provide DNS for pods for Hostname"
  - "[sig-network] DNS should provide DNS for pods for Subdomain"
timeout: 2m
steps:
  - create: {apiVersion: v1, kind: Service, metadata: {name: team}, spec: {clusterIP: None, selector: {app: team}}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main, labels: {app: team}}
      spec:
        hostname: ann
        subdomain: team
        terminationGracePeriodSeconds: 1
        containers: [{name: main, image: busybox:1.36, command: [sleep, "3600"]}]
  - expect: pod/main
    ready: true
    save: {address: object.status.podIP}
  - exec: pod/main
    command: hostname -f
    that: stdout.startsWith('ann.team.' + namespace + '.svc.')
    save: {full_name: stdout.trim()}
  - exec: pod/main
    each: ["nslookup -type=a ${{ full_name }}", "nslookup -type=a ${{ full_name.substring(size('ann.')) }}", hostname -i]
    command: [sh, -c, "${{ item }}"]
    retry: true
    contains: "${{ address }}\n"
