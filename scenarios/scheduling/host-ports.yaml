title: Pods share a node's port only if their address or protocol differs, and 0.0.0.0 is every address
upstream:
  - "[sig-network] HostPort validates that there is no conflict between pods with same hostPort but different hostIP and protocol"
  - "[sig-scheduling] SchedulerPredicates validates that there exists conflict between pods with same hostPort and protocol but one using 0.0.0.0 hostIP"
needs: own-cluster
steps:
  - use: ../fixtures/pick-node.yaml
  - create: &pod
      apiVersion: v1
      kind: Pod
      metadata: {name: "${{ item.name }}"}
      spec:
        nodeSelector: ${{ on_node }}
        containers:
          - name: main
            image: registry.k8s.io/pause:3.10
            ports: [{containerPort: 8080, hostPort: 28080, hostIP: "${{ item.address }}", protocol: "${{ item.protocol }}"}]
    each:
      - {name: first, address: 127.0.0.1, protocol: TCP}
      - {name: other-address, address: 127.0.0.2, protocol: TCP}
      - {name: other-protocol, address: 127.0.0.1, protocol: UDP}
  - expect: pods
    count: 3
    that: object.spec.nodeName == node.metadata.name
  - create: *pod
    each: [{name: every-address, address: 0.0.0.0, protocol: TCP}]
  - expect: pod/every-address
    condition: {PodScheduled: false}
    that: object.status.conditions[0].message.contains('free ports')
