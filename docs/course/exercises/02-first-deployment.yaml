title: Run three copies
task: In the namespace ${{ namespace }}, run three replicas of nginx:1.27 as a Deployment named hello.
checks:
  - title: hello runs nginx:1.27
    hint: kubectl create deployment --help shows how to name the image.
    expect: deployment/hello
    match: {spec: {template: {spec: {containers: [{image: "nginx:1.27"}]}}}}
  - title: three replicas are ready
    hint: A Deployment has one replica unless you ask for more.
    expect: deployment/hello
    match: {spec: {replicas: 3}}
    ready: true
solutions:
  at-once: [{kubectl: "create deployment hello --image=nginx:1.27 --replicas=3"}]
  then-scale:
    - kubectl: create deployment hello --image=nginx:1.27
    - kubectl: scale deployment hello --replicas=3
mistakes:
  one-replica:
    steps: [{kubectl: "create deployment hello --image=nginx:1.27"}]
    loses: [three replicas are ready]
