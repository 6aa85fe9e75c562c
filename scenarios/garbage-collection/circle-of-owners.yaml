title: Pods that own each other in a circle are all collected
upstream: "[sig-api-machinery] Garbage collector should not be blocked by dependency circle"
timeout: 1m
steps:
  - each: [0, 1, 2]
    create:
      apiVersion: v1
      kind: Pod
      metadata: {name: "link-${{ item }}"}
      spec: {terminationGracePeriodSeconds: 1, containers: [{name: main, image: registry.k8s.io/pause:3.10}]}
  - get: pods
    save: {links: "objects.map(it, it.metadata)"}
  - each: [{pod: 0, owner: 2}, {pod: 1, owner: 0}, {pod: 2, owner: 1}]
    patch: pod/${{ links[item.pod].name }}
    merge:
      metadata:
        ownerReferences:
          - apiVersion: v1
            kind: Pod
            name: ${{ links[item.owner].name }}
            uid: ${{ links[item.owner].uid }}
            controller: true
            blockOwnerDeletion: true
  - delete: pod/link-0
    cascade: foreground
  - expect: pods
    absent: true
