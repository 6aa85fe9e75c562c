# kind looks for these two phrases. The first has it fill in the pod subnet, and the second has it
# add CONTROL_PLANE_ENDPOINT to the container's environment.
#   would you kindly template this file
#   would you kindly patch this file
apiVersion: v1
kind: ServiceAccount
metadata: {name: rig-network, namespace: kube-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: rig-network}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: rig-network}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: rig-network}
subjects: [{kind: ServiceAccount, name: rig-network, namespace: kube-system}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: rig-network, namespace: kube-system}
spec:
  selector: {matchLabels: {app: rig-network}}
  template:
    metadata: {labels: {app: rig-network}}
    spec:
      serviceAccountName: rig-network
      priorityClassName: system-node-critical
      hostNetwork: true
      tolerations: [{operator: Exists}]
      containers:
        - name: network
          image: localhost/kubetrial/agent:1
          command: [network]
          env:
            - {name: NODE_NAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
            - {name: POD_SUBNET, value: "{{ .PodSubnet }}"}
          securityContext: {capabilities: {add: [NET_ADMIN]}}
          volumeMounts:
            - {name: cni, mountPath: /etc/cni/net.d}
            - {name: kubectl, mountPath: /usr/local/bin/kubectl, readOnly: true}
      volumes:
        - {name: cni, hostPath: {path: /etc/cni/net.d}}
        - {name: kubectl, hostPath: {path: /usr/bin/kubectl}}
