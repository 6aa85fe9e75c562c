title: A ConfigMap, a Secret and a Role have no spec or status, and a new Deployment's status is empty
steps:
  - create: [../fixtures/settings.yaml, ../fixtures/deployer.yaml, {apiVersion: v1, kind: Secret, metadata: {name: login}}]
    that: "!('spec' in keys(object)) && !('status' in keys(object))"
  - create: ../fixtures/web.yaml
    dry-run: true
    that: object.spec.replicas == 2 && keys(object.status) == []
