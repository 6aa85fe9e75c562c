title: The ServiceAccount plug-in gives a pod the default account and its token, and refuses an account that is missing
steps:
  - create: ../fixtures/pod.yaml
    dry-run: true
    match:
      spec:
        serviceAccountName: default
        containers: [{volumeMounts: [{mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}]}]
        volumes: [{projected: {sources: [{serviceAccountToken: {path: token}}]}}]
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: solo}
      spec: {serviceAccountName: missing, containers: [{name: main, image: registry.k8s.io/pause:3.10}]}
    dry-run: true
    fails: {code: 403, message: serviceaccount "missing" not found}
