title: $(NAME) is expanded in later variables, in the command and in its arguments
upstream:
  - "[sig-node] Variable Expansion should allow composing env vars into new env vars"
  - "[sig-node] Variable Expansion should allow substituting values in a container's args"
  - "[sig-node] Variable Expansion should allow substituting values in a container's command"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers:
          - name: main
            image: busybox:1.36
            env:
              - {name: COLOUR, value: blue}
              - {name: PAINT, value: light-$(COLOUR)}
            command: [sh, -c, 'echo "$PAINT" "$@"', sh, command-$(COLOUR)]
            args: [argument-$(COLOUR), $$(COLOUR), $(UNKNOWN)]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    that: stdout == 'light-blue command-blue argument-blue $(COLOUR) $(UNKNOWN)\n'
