title: kubectl exposes a ReplicationController, and then that Service, on other ports
upstream: "[sig-cli] Kubectl client Kubectl expose should create services for rc"
steps:
  - create: fixtures/store.yaml
  - kubectl: expose rc/store --name=first --port=1234 --target-port=6379
  - kubectl: expose service/first --name=second --port=2345 --target-port=6379
  - get: service/first
    match: {spec: {ports: [{port: 1234, targetPort: 6379}]}}
  - get: service/second
    match: {spec: {ports: [{port: 2345, targetPort: 6379}]}}
  - expect: endpoints
    count: 2
    that: size(object.subsets[0].addresses) == 2 && object.subsets[0].ports.map(it, it.port) == [6379]
