title: A client dry run still reads from the server, and passes what a server dry run refuses
vars:
  negative: {apiVersion: v1, kind: ReplicationController, metadata: {name: web}, spec: {replicas: -1}}
steps:
  - kubectl: apply --dry-run=client -v=6 -f -
    stdin: ${{ toJson(negative) }}
    contains: replicationcontroller/web created (dry run)
    that: stderr.matches('GET.*/replicationcontrollers/web.*404') && !stderr.contains('POST')
  - kubectl: apply --dry-run=server -f -
    stdin: ${{ toJson(negative) }}
    exit: 1
    contains: "spec.replicas: Invalid value: -1"
