title: A namespace that is being deleted keeps its other objects until its pods are gone
upstream: "[sig-api-machinery] OrderedNamespaceDeletion namespace deletion should delete pod first"
kubernetes: ">=1.33"
vars: {doomed: "${{ namespace }}-x"}
timeout: 90s
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ doomed }}"}}
  - create:
      - ../fixtures/settings.yaml
      - apiVersion: v1
        kind: Pod
        metadata: {name: held, finalizers: [example.com/hold]}
        spec: {terminationGracePeriodSeconds: 1, containers: [{name: main, image: registry.k8s.io/pause:3.10}]}
    namespace: ${{ doomed }}
  - delete: namespace/${{ doomed }}
    wait: false
  - expect: pod/held
    namespace: ${{ doomed }}
    that: has(object.metadata.deletionTimestamp)
  - expect: configmap/settings
    namespace: ${{ doomed }}
    match: {metadata: {deletionTimestamp: null}}
    holds: 1s
  - &release {patch: pod/held, namespace: "${{ doomed }}", merge: {metadata: {finalizers: null}}}
  - expect: namespace/${{ doomed }}
    absent: true
on-failure: [*release]
