title: kubectl logs is a plain GET of the pod's log, and exec needs an upgraded connection
needs: [containers]
timeout: 90s
steps:
  - create: fixtures/greeter.yaml
  - {expect: pod/greeter, ready: true}
  - request: GET /api/v1/namespaces/${{ namespace }}/pods/greeter/log
    retry: true
    that: response.body == 'hello\n'
  - {kubectl: logs greeter, that: stdout == 'hello\n'}
  - request: GET /api/v1/namespaces/${{ namespace }}/pods/greeter/exec?command=true&stdout=true
    fails: {code: 400, message: Upgrade request required}
