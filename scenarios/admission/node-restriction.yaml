title: NodeRestriction keeps a node from creating ordinary pods and from deleting pods that are not its own
needs: [own-cluster]
steps:
  - create: ../fixtures/pod.yaml
    as: system:node:another
    as-group: system:nodes
    fails: {code: 403, message: can only create mirror pods}
  - create: ../fixtures/pod.yaml
  # The plug-in looks the pod up in a cache, and answers 404 until it is there.
  - delete: pod/solo
    dry-run: true
    retry: true
    as: system:node:another
    as-group: system:nodes
    fails: {code: 403, message: can only delete pods with spec.nodeName set to itself}
