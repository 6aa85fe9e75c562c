title: CertificateSigning lets a user write a request's outcome only with the sign verb on its signer
steps:
  - create: fixtures/signing-request.yaml
    template: true
  - use: ../rbac/fixtures/grant-everywhere.yaml
    with:
      rules:
        - apiGroups: [certificates.k8s.io]
          resources: [certificatesigningrequests/status]
          resourceNames: ["${{ namespace }}"]
          verbs: [patch]
  - patch: csr/${{ namespace }}
    subresource: status
    merge: &failed {status: {conditions: [{type: Failed, status: "True"}]}}
    as: serviceaccount/robot
    fails: {code: 403, message: not permitted to sign}
  - patch: clusterrole/${{ namespace }}
    json:
      - op: add
        path: /rules/-
        value: {apiGroups: [certificates.k8s.io], resources: [signers], resourceNames: ["example.com/${{ namespace }}"], verbs: [sign]}
  - patch: csr/${{ namespace }}
    subresource: status
    merge: *failed
    as: serviceaccount/robot
    match: *failed
