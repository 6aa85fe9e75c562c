title: The files in KUBECONFIG are merged, and the first to set something wins
steps:
  - kubectl: config get-contexts --no-headers
    env: {KUBECONFIG: "fixtures/east.yaml:fixtures/west.yaml"}
    that: stdout.findAll('\\S+') == ['*', 'east', 'east', 'alice', 'west', 'west', 'bob']
