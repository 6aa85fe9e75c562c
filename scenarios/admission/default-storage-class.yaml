title: DefaultStorageClass gives the default class to a claim that names none, and not to one that asks for no class
# Local and kind clusters have the default class `standard`.
needs: [own-cluster]
steps:
  - create:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
    dry-run: true
    retry: true
    match: {spec: {storageClassName: standard}}
  - create:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
    dry-run: true
    match: {spec: {storageClassName: ""}}
