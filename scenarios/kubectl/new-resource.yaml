title: kubectl lists and explains a custom resource as soon as its definition is served
steps:
  - kubectl: api-resources --api-group ${{ namespace }}.example.com -o name
    that: stdout == ''
  - apply: ../apply/fixtures/routes.yaml
    template: true
  - kubectl: api-resources --api-group ${{ namespace }}.example.com -o name
    contains: routes.${{ namespace }}.example.com
  - request: GET /openapi/v3/apis/${{ namespace }}.example.com/v1
    retry: true
  - kubectl: explain routes.keyed --api-version ${{ namespace }}.example.com/v1
    retry: true
    that: stdout.matches('weight\\s+<integer>')
