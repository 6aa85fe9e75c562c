title: /openapi/v3 is an index of one schema for each group version
steps:
  # The index is JSON that comes as text/plain.
  - request: GET /openapi/v3
    that: keys(fromJson(response.body)) == ['paths'] && 'api/v1' in fromJson(response.body).paths
    save: {query: "fromJson(response.body).paths['apis/apps/v1'].serverRelativeURL.split('?')[1]"}
  - request: GET /openapi/v3/apis/apps/v1?${{ query }}
    that:
      - "'io.k8s.api.apps.v1.Deployment' in response.body.components.schemas"
      - response.body.components.schemas['io.k8s.api.core.v1.PodSpec'].required == ['containers']
      - keys(response.body.components.schemas['io.k8s.api.core.v1.Capabilities'].properties) == ['add', 'drop']
