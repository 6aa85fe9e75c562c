title: A pod with malformed sysctl names is refused for just those
upstream: "[sig-node] Sysctls should reject invalid sysctls"
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: tuned}
      spec:
        securityContext:
          sysctls:
            - {name: kernel.shm_rmid_forced, value: "1"}
            - {name: trailing-, value: "1"}
            - {name: two..dots, value: "1"}
        containers: [{name: main, image: registry.k8s.io/pause:3.10}]
    fails: Invalid
    that: >-
      response.body.details.causes.map(it, it.field) ==
      ['spec.securityContext.sysctls[1].name', 'spec.securityContext.sysctls[2].name']
