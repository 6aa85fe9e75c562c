title: A pod with an inline CSI volume supports every API operation
upstream: "[sig-storage] CSIInlineVolumes should support CSIVolumeSource in Pod API"
vars:
  volumes: [{name: scratch, csi: {driver: nobody.example.com, volumeAttributes: {size: small}}}]
  sample:
    apiVersion: v1
    kind: Pod
    metadata: {name: inline}
    spec:
      # No node has the driver, so the pod stays off them.
      schedulingGates: [{name: example.com/never}]
      containers: [{name: main, image: registry.k8s.io/pause:3.10, volumeMounts: [{name: scratch, mountPath: /scratch}]}]
      volumes: ${{ volumes }}
steps:
  - use: ../../fixtures/api-operations.yaml
    with: {resource: pods}
  - create: ${{ sample }}
  - get: pod/inline
    match: {spec: {volumes: "${{ volumes }}"}}
