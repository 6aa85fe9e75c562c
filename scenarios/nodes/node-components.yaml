title: Every node, the control plane's too, runs a kubelet and kube-proxy
needs: [on-kind]
steps:
  - get: nodes
    that: object.status.nodeInfo.kubeletVersion == 'v' + cluster.version && size(object.status.images) > 0
    save: {nodes: "objects.map(node, node.metadata.name).sort()"}
  - request: GET /api/v1/nodes/${{ item }}/proxy/healthz
    each: ${{ nodes }}
    that: response.body == 'ok'
  - expect: pods
    namespace: kube-system
    selector: k8s-app=kube-proxy
    where: object.status.phase == 'Running'
    that: objects.map(pod, pod.spec.nodeName).sort() == nodes
