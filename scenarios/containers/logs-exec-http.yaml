title: Real containers log, run commands and answer through their Service
tags: [core]
timeout: 90s
steps:
  - apply: ../fixtures/hello.yaml
  - expect: pods
    count: 2
    ready: true
    save: {first: "objects[0].metadata.name", second: "objects[1]"}
  - logs: pod/${{ first }}
    contains: hello from ${{ first }}
  - exec: pod/${{ first }}
    command: wget -qO- http://${{ second.status.podIP }}:8080
    # On a new cluster, the route to another node may come later than its pods.
    retry: true
    contains: hello from ${{ second.metadata.name }}
  - exec: deployment/hello
    command: wget -qO- http://hello
    retry: true
    contains: hello from hello-
  - exec: deployment/hello
    command: [sh, -c, "echo out; echo err >&2; exit 7"]
    exit: 7
    snapshot: exit
  - http: service/hello
    retry: true
    contains: hello from hello-
  - http: service/hello
    path: /missing
    fails: 404
