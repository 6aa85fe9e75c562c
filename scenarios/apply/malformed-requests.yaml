title: An apply must name its manager and carry no managedFields, and only an apply can be forced
vars:
  path: /api/v1/namespaces/${{ namespace }}/configmaps/settings
steps:
  - apply: ../fixtures/settings.yaml
    save: {stored: object}
  - request: PATCH ${{ path }}
    headers: {Content-Type: application/apply-patch+yaml}
    body: {apiVersion: v1, kind: ConfigMap}
    fails: {code: 422, message: "fieldManager: Required value"}
  - request: PATCH ${{ path }}?fieldManager=alice
    headers: {Content-Type: application/apply-patch+yaml}
    body: ${{ stored }}
    fails: {code: 400, message: managedFields must be nil}
  - request: PATCH ${{ path }}?force=true
    body: {data: {colour: green}}
    fails: {code: 422, message: "force: Forbidden"}
