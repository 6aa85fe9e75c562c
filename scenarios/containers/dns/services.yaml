title: A Service resolves to its address, a headless one to its pods, and named ports have SRV records
upstream: "[sig-network] DNS should provide DNS for services"
timeout: 2m
steps:
  - create: ../../fixtures/hello.yaml
  - create:
      - {apiVersion: v1, kind: Service, metadata: {name: headless}, spec: {clusterIP: None, selector: {app: hello}, ports: &ports [{name: web, port: 8080}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: usual}, spec: {selector: {app: hello}, ports: *ports}}
    save: {address: "objects[1].spec.clusterIP"}
  - use: ../fixtures/client.yaml
  - expect: pods
    selector: app=hello
    ready: true
    save: {pods: "objects.map(pod, pod.status.podIP)"}
  - use: ../fixtures/resolves.yaml
    each:
      - {record: a, name: "usual.${{ zone }}", answer: "${{ address }}"}
      - {record: srv, name: "_web._tcp.usual.${{ zone }}", answer: "8080 usual.${{ zone }}"}
      - {record: a, name: "headless.${{ zone }}", answer: "${{ pods[0] }}"}
      - {record: a, name: "headless.${{ zone }}", answer: "${{ pods[1] }}"}
      - {record: srv, name: "_web._tcp.headless.${{ zone }}", answer: ".headless.${{ zone }}"}
    with: {record: "${{ item.record }}", name: "${{ item.name }}", answer: "${{ item.answer }}"}
  - exec: pod/client
    command: nslookup ${{ address }}
    retry: true
    contains: usual.${{ zone }}
  - use: ../fixtures/reaches.yaml
    each: [usual, headless]
    with: {addresses: "${{ ['', '.' + namespace, '.' + namespace + '.svc'].map(domain, item + domain + ':8080') }}"}
