title: CertificateSubjectRestriction refuses a request for a client certificate in system:masters
steps:
  - create: fixtures/masters-request.yaml
    template: true
    dry-run: true
    fails: {code: 403, message: system:masters group is not allowed}
