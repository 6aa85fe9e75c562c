title: explain prints the server's schema with the names of its types, and needs the server even when it has the schema cached
steps:
  - kubectl: explain deployment.spec
    that: stdout.matches('strategy\\s+<DeploymentStrategy>') && stdout.matches('selector\\s+<LabelSelector> -required-')
  - kubectl: explain deployment.spec.strategy --recursive
    that: stdout.matches('(?s)\n  rollingUpdate\\s.*\n    maxSurge\\s')
  - kubectl: explain deployment.spec --token not-a-token
    exit: 1
    contains: You must be logged in
