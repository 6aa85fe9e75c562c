title: A projected token is for the audience asked for, and is bound to its pod
upstream: "[sig-auth] ServiceAccounts should mount projected service account token"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        terminationGracePeriodSeconds: 1
        volumes: [{name: token, projected: {sources: [{serviceAccountToken: {path: token, audience: vault}}]}}]
        containers:
          - {name: main, image: busybox:1.36, command: [sleep, "3600"], volumeMounts: [{name: token, mountPath: /vault}]}
  - expect: pod/main
    ready: true
  - exec: pod/main
    command: cat /vault/token
    save: {token: stdout}
  - request: POST /apis/authentication.k8s.io/v1/tokenreviews
    body: {spec: {token: "${{ token }}", audiences: [vault]}}
    match:
      status:
        authenticated: true
        audiences: [vault]
        user: {username: "system:serviceaccount:${{ namespace }}:default", extra: {authentication.kubernetes.io/pod-name: [main]}}
