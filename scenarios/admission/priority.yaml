title: The Priority plug-in turns a pod's class into its number, and refuses a class that is missing
vars:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: solo}
    spec: {priorityClassName: "${{ namespace }}", containers: [{name: main, image: registry.k8s.io/pause:3.10}]}
steps:
  - create: ${{ pod }}
    dry-run: true
    fails: {code: 403, message: no PriorityClass with name}
  - create: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: "${{ namespace }}"}, value: -7, preemptionPolicy: Never}
  - create: ${{ pod }}
    dry-run: true
    retry: true
    match: {spec: {priority: -7, preemptionPolicy: Never}}
