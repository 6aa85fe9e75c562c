title: kind's kubeconfig is that of kubernetes-admin, whose client certificate may do anything
needs: [on-kind]
steps:
  - request: POST /apis/authentication.k8s.io/v1/selfsubjectreviews
    body: {}
    match: {status: {userInfo: {username: kubernetes-admin}}}
    that: cluster.minor < 32 || object.status.userInfo.extra['authentication.kubernetes.io/credential-id'][0].startsWith('X509')
  - {can-i: "* *", all-namespaces: true}
