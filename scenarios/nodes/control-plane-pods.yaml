title: The control plane is four static pods in kube-system, of which only the API server is told where etcd is
needs: [on-kind]
timeout: 2m
steps:
  - get: nodes
    selector: node-role.kubernetes.io/control-plane
    save: {planes: "objects.map(node, node.metadata.name)"}
  - expect: pods
    namespace: kube-system
    selector: tier=control-plane
    match: {metadata: {ownerReferences: [{kind: Node}]}}
    that:
      - sets.equivalent(objects.map(pod, pod.metadata.labels.component), ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'])
      - object.spec.nodeName in planes
      - object.spec.containers[0].command.exists(word, word.startsWith('--etcd-servers')) == (object.metadata.labels.component == 'kube-apiserver')
  - {expect: pods, namespace: kube-system, selector: k8s-app=kube-dns, ready: true}
  - title: Neither the kubelet nor a cloud controller is a pod
    get: pods
    namespace: kube-system
    that: "!object.metadata.name.matches('kubelet|cloud-controller')"
