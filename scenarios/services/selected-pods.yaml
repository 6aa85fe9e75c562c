title: A Service follows its pods' labels
steps:
  - create:
      - ../fixtures/pod.yaml
      - {apiVersion: v1, kind: Service, metadata: {name: solo}, spec: {selector: {app: solo}, ports: [{port: 80}]}}
  - expect: endpointslices
    selector: kubernetes.io/service-name=solo
    that: "objects.exists(slice, toJson(slice.endpoints).contains('\"name\":\"solo\"'))"
  - patch: pod/solo
    merge: {metadata: {labels: {app: other}}}
  - expect: endpointslices
    selector: kubernetes.io/service-name=solo
    that: "!toJson(object.endpoints).contains('targetRef')"
