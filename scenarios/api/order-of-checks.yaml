title: A request is authenticated, authorised, admitted and validated in that order, in a dry run too
vars:
  faulty: {spec: {priorityClassName: "${{ namespace }}", containers: []}, metadata: {name: solo}}
steps:
  - request: &create POST /api/v1/namespaces/${{ namespace }}/pods?dryRun=All
    body: ${{ faulty }}
    headers: {Authorization: Bearer not-a-token}
    fails: 401
  - request: *create
    body: ${{ faulty }}
    as: bob
    fails: {code: 403, message: cannot create resource "pods"}
  - request: *create
    body: ${{ faulty }}
    fails: {code: 403, message: no PriorityClass}
  - title: What is invalid is refused, and not mended
    request: *create
    body: {metadata: {name: solo}, spec: {containers: []}}
    fails: {code: 422, message: "spec.containers: Required value"}
