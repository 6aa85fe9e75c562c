title: The kubeconfig's CA verifies the server, and plays no part in who the user is
steps:
  - kubectl: version --certificate-authority fixtures/unrelated-ca.crt
    exit: 1
    contains: "x509: certificate signed by unknown authority"
  - kubectl: get serviceaccount default -o name --insecure-skip-tls-verify
    contains: serviceaccount/default
