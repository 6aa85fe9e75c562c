title: A ConfigMap or Secret with an empty key is refused
upstream:
  - "[sig-node] ConfigMap should fail to create ConfigMap with empty key"
  - "[sig-node] Secrets should fail to create secret due to empty secret key"
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: nameless}, data: {"": blue}}
    fails: {reason: Invalid, message: "data[]"}
  - create: {apiVersion: v1, kind: Secret, metadata: {name: nameless}, stringData: {"": open sesame}}
    fails: {reason: Invalid, message: "data[]"}
