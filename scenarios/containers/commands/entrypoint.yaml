title: A container's command replaces the image's entrypoint, and its args follow whichever is used
upstream:
  - "[sig-node] Containers should be able to override the image's default arguments (container cmd)"
  - "[sig-node] Containers should be able to override the image's default command (container entrypoint)"
  - "[sig-node] Containers should be able to override the image's default command and arguments"
  - "[sig-node] Containers should use the image defaults if command and args are blank"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        terminationGracePeriodSeconds: 1
        # The observer reads the command lines. pause has the entrypoint /pause, and busybox only the argument sh.
        shareProcessNamespace: true
        securityContext: {runAsUser: 1000, runAsGroup: 1000}
        containers:
          - {name: observer, image: busybox:1.36, env: [{name: CASE, value: observer}], command: [sleep], args: ["3600"]}
          - {name: busybox-args, image: busybox:1.36, env: [{name: CASE, value: busybox-args}], args: [sleep, "3600"]}
          - {name: neither, image: registry.k8s.io/pause:3.10, env: [{name: CASE, value: neither}]}
          - {name: args, image: registry.k8s.io/pause:3.10, env: [{name: CASE, value: args}], args: [a]}
          - {name: command, image: registry.k8s.io/pause:3.10, env: [{name: CASE, value: command}], command: [/./pause]}
          - {name: both, image: registry.k8s.io/pause:3.10, env: [{name: CASE, value: both}], command: [/./pause], args: [a]}
  - expect: pod/main
    ready: true
  - exec: pod/main
    container: observer
    command:
      - sh
      - -c
      - for process in /proc/[0-9]*; do echo $(strings $process/environ | grep ^CASE=) $(xargs -0 <$process/cmdline); done
    # A script has its interpreter in front.
    that:
      - stdout.contains('CASE=observer sleep 3600\n') && stdout.contains('CASE=busybox-args sleep 3600\n')
      - stdout.matches('(?m)^CASE=neither (/bin/sh )?/pause$')
      - stdout.matches('(?m)^CASE=args (/bin/sh )?/pause a$')
      - stdout.matches('(?m)^CASE=command (/bin/sh )?/[.]/pause$')
      - stdout.matches('(?m)^CASE=both (/bin/sh )?/[.]/pause a$')
