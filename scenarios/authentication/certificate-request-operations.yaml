title: CertificateSigningRequests, their approval and their status support every API operation
upstream: "[sig-auth] Certificates API should support CSR API operations"
vars:
  # Its key was thrown away, and no signer has the name below.
  pem: |
    -----BEGIN CERTIFICATE REQUEST-----
    MIHPMHYCAQAwFDESMBAGA1UEAwwJa3ViZXRyaWFsMFkwEwYHKoZIzj0CAQYIKoZI
    zj0DAQcDQgAEBpfOuR3lR5NAXDBlOTQU5bUkSqLWwttaQjgk7Z7oUkYGRJ0gVwrS
    Zvm+9LpSbeVru7Ybh0WEQeY0kuljvzGIgaAAMAoGCCqGSM49BAMCA0kAMEYCIQC2
    PSkrCkOEShtBvOH1BK5dHex5PcCTuE/QMWRzQBFIrwIhAORxAMS8xyPbFWyMJcRg
    +ceTao2SlfuPX16GACfE8fwm
    -----END CERTIFICATE REQUEST-----
  sample:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: "${{ namespace }}"}
    spec: {request: "${{ toBase64(pem) }}", signerName: example.com/nobody, usages: [client auth]}
steps:
  - use: ../fixtures/in-discovery.yaml
    with: {api: certificates.k8s.io/v1, resources: [certificatesigningrequests/approval, certificatesigningrequests/status]}
  - use: ../fixtures/api-operations.yaml
    with: {resource: certificatesigningrequests.certificates.k8s.io}
  - create: ${{ sample }}
  - use: ../fixtures/status-conditions.yaml
    with: {target: "csr/${{ namespace }}"}
  - use: ../fixtures/subresource-operations.yaml
    with:
      target: csr/${{ namespace }}
      subresource: approval
      patched: {status: {conditions: [{type: Approved, status: "True", reason: Patched}]}}
      updated: {status: {conditions: [{type: Approved, status: "True", reason: Updated}]}}
