title: Discovery gives each built-in resource its group, kind, scope and short name
steps:
  - request: GET /api/v1
    match:
      resources:
        - {name: pods, kind: Pod, namespaced: true, shortNames: [po], verbs: [create, delete, deletecollection, get, list, patch, update, watch]}
        - {name: services, kind: Service, namespaced: true, shortNames: [svc]}
        - {name: configmaps, kind: ConfigMap, namespaced: true, shortNames: [cm]}
        - {name: secrets, kind: Secret, namespaced: true}
        - {name: serviceaccounts, kind: ServiceAccount, namespaced: true, shortNames: [sa]}
        - {name: persistentvolumeclaims, kind: PersistentVolumeClaim, namespaced: true, shortNames: [pvc]}
        - {name: persistentvolumes, kind: PersistentVolume, namespaced: false, shortNames: [pv]}
        - {name: namespaces, kind: Namespace, namespaced: false, shortNames: [ns]}
        - {name: nodes, kind: Node, namespaced: false, shortNames: ["no"]}
  - request: GET /apis/apps/v1
    match:
      resources:
        - {name: deployments, kind: Deployment, namespaced: true, shortNames: [deploy]}
        - {name: replicasets, kind: ReplicaSet, namespaced: true, shortNames: [rs]}
        - {name: statefulsets, kind: StatefulSet, namespaced: true, shortNames: [sts]}
        - {name: daemonsets, kind: DaemonSet, namespaced: true, shortNames: [ds]}
  - request: GET /apis/batch/v1
    match: {resources: [{name: jobs, kind: Job, namespaced: true}, {name: cronjobs, kind: CronJob, shortNames: [cj]}]}
  - request: GET /apis/networking.k8s.io/v1
    match: {resources: [{name: ingresses, kind: Ingress, shortNames: [ing]}, {name: networkpolicies, kind: NetworkPolicy}]}
  - request: GET /apis/rbac.authorization.k8s.io/v1
    match:
      resources:
        - {name: roles, kind: Role, namespaced: true}
        - {name: rolebindings, kind: RoleBinding, namespaced: true}
        - {name: clusterroles, kind: ClusterRole, namespaced: false}
        - {name: clusterrolebindings, kind: ClusterRoleBinding, namespaced: false}
  - request: GET /apis/storage.k8s.io/v1
    match: {resources: [{name: storageclasses, kind: StorageClass, namespaced: false, shortNames: [sc]}]}
