title: PersistentVolumeClaimResize lets a claim grow only if its class allows expansion
steps:
  - create:
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: "${{ namespace }}"}, provisioner: kubernetes.io/no-provisioner}
      - fixtures/volume.yaml
    template: true
  - expect: persistentvolume/${{ namespace }}
    ready: true
  - create: fixtures/claim.yaml
    template: true
  - expect: pvc/data
    ready: true
  - patch: pvc/data
    merge: &larger {spec: {resources: {requests: {storage: 2Mi}}}}
    dry-run: true
    fails: {code: 403, message: must support resize}
  - patch: storageclass/${{ namespace }}
    merge: {allowVolumeExpansion: true}
  - patch: pvc/data
    merge: *larger
    dry-run: true
    retry: true
