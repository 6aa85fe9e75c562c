title: DefaultIngressClass gives the default class to an Ingress that names none
needs: [own-cluster]
exclusive: true
steps:
  - create:
      apiVersion: networking.k8s.io/v1
      kind: IngressClass
      metadata: {name: "${{ namespace }}", annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
      spec: {controller: example.com/none}
  - create:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: web}
      spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
    dry-run: true
    retry: true
    match: {spec: {ingressClassName: "${{ namespace }}"}}
