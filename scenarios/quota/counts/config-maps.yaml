title: A quota counts a ConfigMap for as long as it exists
upstream: "[sig-api-machinery] ResourceQuota should create a ResourceQuota and capture the life of a configMap."
steps:
  # The quota is counted once, from a cache. That has the CA bundle once the controller manager has mended it.
  - {patch: configmap/kube-root-ca.crt, merge: {data: {stray: key}}}
  - {expect: configmap/kube-root-ca.crt, match: {data: {stray: null}}}
  - use: ../fixtures/counted.yaml
    with:
      resource: configmaps
      name: configmaps
      sample: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
