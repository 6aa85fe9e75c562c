title: Ephemeral containers are added to a running pod, by a patch and by an update
upstream:
  - "[sig-node] Ephemeral Containers should update the ephemeral containers in an existing pod"
  - "[sig-node] Ephemeral Containers will start an ephemeral container in an existing pod"
timeout: 2m
steps:
  - create: ../../fixtures/pod.yaml
  - expect: pod/solo
    ready: true
  - patch: pod/solo
    subresource: ephemeralcontainers
    strategic:
      spec:
        ephemeralContainers:
          - {name: first, image: busybox:1.36, command: [sh, -c, "trap exit TERM; echo started; sleep 3600 & wait"]}
  - expect: pod/solo
    match: {status: {ephemeralContainerStatuses: [{name: first}]}}
    that: size(object.spec.ephemeralContainers) == 1 && has(object.status.ephemeralContainerStatuses[0].state.running)
    save: {first: "object.spec.ephemeralContainers[0]"}
  - logs: pod/solo
    container: first
    retry: true
    contains: started
  - edit: pod/solo
    subresource: ephemeralcontainers
    merge: {spec: {ephemeralContainers: ["${{ first }}", {name: second, image: registry.k8s.io/pause:3.10}]}}
  - expect: pod/solo
    that: size(object.status.ephemeralContainerStatuses.filter(it, has(it.state.running))) == 2
