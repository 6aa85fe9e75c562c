title: kubectl describes a ReplicationController, and its pod, Service, node and namespace
upstream: "[sig-cli] Kubectl client Kubectl describe should check if kubectl describe prints relevant information for rc and pods"
steps:
  - create:
      - fixtures/store.yaml
      - {apiVersion: v1, kind: Service, metadata: {name: store}, spec: {selector: {app: store}, ports: [{port: 6379}]}}
  - expect: pods
    count: 2
    ready: true
    save: {pod: "objects[0]"}
  - {expect: rc/store, ready: true}
  - each:
      - target: pod/${{ pod.metadata.name }}
        lines: ["Name: +${{ pod.metadata.name }}", "Namespace: +${{ namespace }}", "Labels: +app=store", "Status: +Running",
                "Controlled By: +ReplicationController/store", " +Image: +busybox:1.36", " +State: +Running"]
      - target: rc/store
        lines: ["Name: +store", "Selector: +app=store", "Replicas: +2 current / 2 desired", "Pods Status: +2 Running"]
      - target: service/store
        lines: ["Name: +store", "Selector: +app=store", "Type: +ClusterIP", "Port: +<unset> +6379/TCP"]
      - target: node/${{ pod.spec.nodeName }}
        lines: ["Name: +${{ pod.spec.nodeName }}", "Conditions:", "Capacity:", " +${{ namespace }} +${{ pod.metadata.name }}"]
      - target: namespace/${{ namespace }}
        lines: ["Name: +${{ namespace }}", "Status: +Active"]
    kubectl: describe ${{ item.target }}
    that: item.lines.all(line, stdout.matches('(?m)^' + line))
