title: A Service with no selector leads where its EndpointSlices say, on one pod or on several
upstream:
  - "[sig-network] EndpointSlice should support a Service with multiple endpoint IPs specified in multiple EndpointSlices"
  - "[sig-network] EndpointSlice should support a Service with multiple ports specified in multiple EndpointSlices"
timeout: 2m
each: [{second: a}, {second: b}]
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: "${{ item }}"}
      spec:
        terminationGracePeriodSeconds: 1
        containers:
          - name: main
            image: busybox:1.36
            command:
              - sh
              - -c
              - for port in 8080 8081; do mkdir /$port; echo $HOSTNAME:$port >/$port/index.html; httpd -p $port -h /$port; done; sleep 3600
    each: [a, b]
  - expect: pods
    ready: true
    save: {address: "{'a': objects[0].status.podIP, 'b': objects[1].status.podIP}"}
  - create: {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {ports: [{name: web, port: 80}, {name: admin, port: 81}]}}
  - create:
      apiVersion: discovery.k8s.io/v1
      kind: EndpointSlice
      metadata: {name: "${{ item.name }}", labels: {kubernetes.io/service-name: shop}}
      addressType: IPv4
      endpoints: [{addresses: ["${{ address[item.pod] }}"]}]
      ports: [{name: "${{ item.name }}", port: "${{ item.port }}"}]
    each: [{name: web, pod: a, port: 8080}, {name: admin, pod: "${{ second }}", port: 8081}]
  - use: ../fixtures/client.yaml
  - exec: pod/client
    command: timeout 5 wget -qO- http://shop:80 http://shop:81
    retry: true
    that: stdout == 'a:8080\n' + second + ':8081\n'
