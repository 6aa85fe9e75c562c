title: PodTemplates are patched, replaced, listed, and deleted singly and by label
upstream:
  - "[sig-node] PodTemplates should delete a collection of pod templates"
  - "[sig-node] PodTemplates should replace a pod template"
  - "[sig-node] PodTemplates should run the lifecycle of PodTemplates"
steps:
  - create:
      apiVersion: v1
      kind: PodTemplate
      metadata: {name: "${{ item }}", labels: {trial: "${{ namespace }}"}}
      template: {spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10}]}}
    each: [a, b, c]
  - patch: podtemplate/a
    strategic: {metadata: {labels: {patched: "true"}}}
  - get: podtemplate/a
    match: {metadata: {labels: {patched: "true"}}}
  - edit: podtemplate/b
    merge: {metadata: {annotations: {replaced: "true"}}}
  - get: podtemplate/b
    match: {metadata: {annotations: {replaced: "true"}}}
  - get: podtemplates
    all-namespaces: true
    selector: trial=${{ namespace }}
    that: size(objects) == 3 && objects.exists_one(it, has(it.metadata.labels.patched))
  - delete: podtemplate/a
  - get: podtemplate/a
    fails: NotFound
  - delete: podtemplates
    selector: trial=${{ namespace }}
    collection: true
  - expect: podtemplates
    absent: true
