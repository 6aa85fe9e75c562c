title: kubectl sends a YAML file as JSON, and -v=8 logs it whole, even a Secret
steps:
  - kubectl: create -v=8 -f -
    stdin: |
      apiVersion: v1
      kind: Secret
      metadata: {name: login}
      stringData: {password: made-up-password}
    that: stderr.matches('Request Body.*\\s*\\{\\W+apiVersion\\W+v1.*made-up-password')
