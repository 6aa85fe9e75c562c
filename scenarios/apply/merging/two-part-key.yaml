title: A Service's ports are keyed by number and protocol, and a protocol that is left out counts as TCP
steps:
  - apply: {apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {clusterIP: None, ports: [{name: tcp, port: 53}]}}
    field-manager: alice
  - apply: {apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {ports: [{name: udp, port: 53, protocol: UDP}]}}
    field-manager: bob
    match: {spec: {ports: [{name: tcp, protocol: TCP}, {name: udp, protocol: UDP}]}}
  - apply: {apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {ports: [{name: other, port: 53, protocol: TCP}]}}
    field-manager: carol
    fails: {code: 409, message: '.spec.ports[port=53,protocol="TCP"].name'}
