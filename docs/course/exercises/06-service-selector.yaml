title: Mend a Service
task: The Service web, in the namespace ${{ namespace }}, reaches no pod. Mend it, and leave the Deployment as it is.
setup:
  - apply: fixtures/web.yaml
    save: {generation: object.metadata.generation}
  - apply:
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec:
        selector: {app: website}
        ports: [{port: 80}]
checks:
  - title: the Service reaches both pods
    points: 2
    hint: Compare the Service's selector with kubectl get pods --show-labels.
    expect: endpointslices
    selector: kubernetes.io/service-name=web
    where: object.endpoints != null && size(object.endpoints) == 2
  - title: the Deployment is unchanged
    guard: true
    expect: deployment/web
    that: object.metadata.generation == generation
solutions:
  selector: [{kubectl: set selector service web app=web}]
mistakes:
  more-pods:
    steps: [{kubectl: scale deployment web --replicas=3}]
    loses: [the Service reaches both pods, the Deployment is unchanged]
