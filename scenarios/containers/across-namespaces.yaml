title: By default a pod reaches a pod in another namespace
timeout: 90s
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ namespace }}-x"}}
  - {create: fixtures/greeter.yaml, namespace: "${{ namespace }}-x"}
  - create: fixtures/greeter.yaml
  - {expect: pod/greeter, namespace: "${{ namespace }}-x", ready: true, save: {address: object.status.podIP}}
  - {expect: pod/greeter, ready: true}
  - exec: pod/greeter
    command: [wget, -qO-, "http://${{ address.contains(':') ? '[' + address + ']' : address }}:8080"]
    retry: true
    contains: hello
