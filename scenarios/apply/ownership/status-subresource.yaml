title: Status is applied through its subresource, where each manager owns its own conditions
vars:
  status: /api/v1/namespaces/${{ namespace }}/services/web/status
steps:
  - title: The main resource drops a status
    apply:
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec: {clusterIP: None}
      status: {conditions: [{type: Dropped, status: "True", reason: Seen, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}
    that: "!has(object.status.conditions) && !toJson(object.metadata.managedFields).contains('f:status')"
  - title: The subresource drops a spec
    request: PATCH ${{ status }}?fieldManager=${{ item }}
    each: [alice, bob]
    headers: {Content-Type: application/apply-patch+yaml}
    body:
      apiVersion: v1
      kind: Service
      spec: {publishNotReadyAddresses: true}
      status: {conditions: [{type: "${{ item }}", status: "True", reason: Seen, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}
    match:
      metadata: {managedFields: [{manager: "${{ item }}", operation: Apply, subresource: status}]}
      spec: {publishNotReadyAddresses: null}
  - get: service/web
    that: object.status.conditions.map(c, c.type).sort() == ['alice', 'bob']
  - request: PATCH ${{ status }}?fieldManager=alice
    headers: {Content-Type: application/apply-patch+yaml}
    body: {apiVersion: v1, kind: Service}
    that: object.status.conditions.map(c, c.type) == ['bob']
