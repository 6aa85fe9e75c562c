title: A namespace's CA bundle is put back when it is deleted or changed
upstream: "[sig-auth] ServiceAccounts should guarantee kube-root-ca.crt exist in any namespace"
steps:
  - expect: configmap/kube-root-ca.crt
    that: object.data['ca.crt'].contains('BEGIN CERTIFICATE')
    save: {original: object}
  - delete: configmap/kube-root-ca.crt
    wait: false
  - expect: configmap/kube-root-ca.crt
    that: [object.metadata.uid != original.metadata.uid, object.data == original.data]
  - patch: configmap/kube-root-ca.crt
    merge: {data: {ca.crt: spoilt}}
    match: {data: {ca.crt: spoilt}}
  - expect: configmap/kube-root-ca.crt
    that: object.data == original.data
