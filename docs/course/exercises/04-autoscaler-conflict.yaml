title: Deploy under an autoscaler
task: |
  The Deployment web, in the namespace ${{ namespace }}, was applied server-side with 2 replicas
  by the field manager "deploy". An autoscaler has since raised it to 4, so the same apply now conflicts.
  As "deploy", roll out nginx:1.28 with a server-side apply that leaves the replicas to the autoscaler.
setup:
  - apply: fixtures/web.yaml
    field-manager: deploy
  # What an autoscaler does: a write to the scale subresource, under a manager name of its own.
  - patch: deployment/web
    subresource: scale
    merge: {spec: {replicas: 4}}
    field-manager: autoscaler
  - apply: fixtures/web.yaml
    field-manager: deploy
    fails: Conflict
checks:
  - title: nginx:1.28 is rolled out
    expect: deployment/web
    match: {spec: {template: {spec: {containers: [{image: "nginx:1.28"}]}}}}
    ready: true
  - title: deploy applied it, and does not claim the replicas
    points: 2
    hint: A manager owns the fields that it sends. Take replicas out of the manifest.
    expect: deployment/web
    that:
      - object.spec.template.spec.containers[0].image == "nginx:1.28"
      - >-
        object.metadata.managedFields.all(entry, !("f:spec" in entry.fieldsV1) || (entry.manager == "deploy"
          ? entry.operation == "Apply" && !("f:replicas" in entry.fieldsV1["f:spec"])
          : !("f:template" in entry.fieldsV1["f:spec"])))
  - title: there are still 4 replicas
    guard: true
    hint: --force-conflicts takes the field back, and undoes the autoscaler's work.
    expect: deployment/web
    match: {spec: {replicas: 4}}
solutions:
  drop-the-field:
    - kubectl: apply --server-side --field-manager=deploy -f fixtures/web-1.28-without-replicas.yaml
mistakes:
  force:
    steps: [{kubectl: apply --server-side --field-manager=deploy --force-conflicts -f fixtures/web-1.28.yaml}]
    loses: ["deploy applied it, and does not claim the replicas", there are still 4 replicas]
  set-image:
    steps: [{kubectl: "set image deployment/web web=nginx:1.28"}]
    loses: ["deploy applied it, and does not claim the replicas"]
