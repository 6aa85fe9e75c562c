title: Every container finds its account's token, the cluster's CA and its namespace
upstream: "[sig-auth] ServiceAccounts should mount an API token into pods"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers:
          - &container
            name: token
            image: busybox:1.36
            workingDir: /var/run/secrets/kubernetes.io/serviceaccount
            # Only the claims, so that no usable token is in the log.
            command: [sh, -c, "cut -d. -f2 token | tr _- /+ | sed 's/$/==/' | base64 -d; true"]
          - {<<: *container, name: ca, command: [cat, ca.crt]}
          - {<<: *container, name: namespace, command: [cat, namespace]}
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    container: token
    contains: '"sub":"system:serviceaccount:${{ namespace }}:default"'
  - get: configmap/kube-root-ca.crt
    save: {ca: "object.data['ca.crt']"}
  - logs: pod/main
    container: ca
    that: stdout.trim() == ca.trim()
  - logs: pod/main
    container: namespace
    that: stdout.trim() == namespace
