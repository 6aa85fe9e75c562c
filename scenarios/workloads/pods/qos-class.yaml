title: A pod's requests and limits decide its QoS class
upstream: "[sig-node] Pods Extended Pods Set QOS Class should be set on Pods with matching resource requests and limits for memory and cpu"
vars:
  some: {cpu: 10m, memory: 32Mi}
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        containers: [{name: main, image: registry.k8s.io/pause:3.10, resources: "${{ item.resources }}"}]
    each:
      - {class: Guaranteed, resources: {requests: "${{ some }}", limits: "${{ some }}"}}
      - {class: Burstable, resources: {requests: "${{ some }}"}}
      - {class: BestEffort, resources: {}}
    dry-run: true
    match: {status: {qosClass: "${{ item.class }}"}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        containers: [{name: main, image: registry.k8s.io/pause:3.10, resources: {requests: "${{ some }}", limits: "${{ some }}"}}]
  - expect: pod/main
    condition: PodScheduled
    match: {status: {qosClass: Guaranteed}}
