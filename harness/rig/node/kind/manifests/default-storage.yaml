apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: standard
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: rancher.io/local-path
volumeBindingMode: WaitForFirstConsumer
reclaimPolicy: Delete
---
apiVersion: v1
kind: Namespace
metadata: {name: local-path-storage}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: rig-storage, namespace: local-path-storage}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: rig-storage}
rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, watch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: rig-storage}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: rig-storage}
subjects: [{kind: ServiceAccount, name: rig-storage, namespace: local-path-storage}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: rig-storage, namespace: local-path-storage}
spec:
  selector: {matchLabels: {app: rig-storage}}
  template:
    metadata: {labels: {app: rig-storage}}
    spec:
      serviceAccountName: rig-storage
      tolerations: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]
      containers:
        - name: storage
          image: localhost/kubetrial/agent:1
          command: [storage]
          env:
            - {name: NODE_NAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          volumeMounts:
            - {name: folders, mountPath: /var/local-path-provisioner}
            - {name: kubectl, mountPath: /usr/local/bin/kubectl, readOnly: true}
      volumes:
        - {name: folders, hostPath: {path: /var/local-path-provisioner, type: DirectoryOrCreate}}
        - {name: kubectl, hostPath: {path: /usr/bin/kubectl}}
