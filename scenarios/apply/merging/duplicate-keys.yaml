title: Apply refuses a list that has one key twice, which create lets through
vars:
  twice:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: web}
    template:
      spec:
        containers: [{name: main, image: registry.k8s.io/pause:3.10, env: [{name: A, value: "1"}, {name: A, value: "2"}]}]
steps:
  - apply: ${{ twice }}
    fails: {message: 'duplicate entries for key [name="A"]'}
  - create: ${{ twice }}
    that: size(object.template.spec.containers[0].env) == 2
