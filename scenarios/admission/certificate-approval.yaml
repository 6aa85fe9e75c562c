title: CertificateApproval lets a user approve a request only with the approve verb on its signer
steps:
  - create: fixtures/signing-request.yaml
    template: true
  - use: ../rbac/fixtures/grant-everywhere.yaml
    with:
      rules:
        - apiGroups: [certificates.k8s.io]
          resources: [certificatesigningrequests/approval]
          resourceNames: ["${{ namespace }}"]
          verbs: [patch]
  - patch: csr/${{ namespace }}
    subresource: approval
    merge: &approved {status: {conditions: [{type: Approved, status: "True"}]}}
    as: serviceaccount/robot
    fails: {code: 403, message: not permitted to approve}
  - patch: clusterrole/${{ namespace }}
    json:
      - op: add
        path: /rules/-
        value: {apiGroups: [certificates.k8s.io], resources: [signers], resourceNames: ["example.com/${{ namespace }}"], verbs: [approve]}
  - patch: csr/${{ namespace }}
    subresource: approval
    merge: *approved
    as: serviceaccount/robot
    match: *approved
