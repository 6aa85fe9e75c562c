title: The kubelet writes a pod's status and events, and gives its usage to whoever asks
needs: [containers]
timeout: 90s
steps:
  - create: ../fixtures/pod.yaml
  - expect: pod/solo
    ready: true
    match: {metadata: {managedFields: [{manager: kubelet, subresource: status}]}, status: {containerStatuses: [{started: true}]}}
    save: {node: object.spec.nodeName, uid: object.metadata.uid}
  - expect: events
    field-selector: reason=Started
    match: {source: {component: kubelet, host: "${{ node }}"}}
  - request: GET /api/v1/nodes/${{ node }}/proxy/stats/summary?only_cpu_and_memory=true
    retry: true
    that: response.body.node.memory.workingSetBytes > 0 && response.body.pods.exists(pod, pod.podRef.uid == uid)
