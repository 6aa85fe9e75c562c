title: /openapi/v2 describes every group in one document
steps:
  - request: GET /openapi/v2
    that:
      - object.swagger == '2.0'
      - "'io.k8s.api.core.v1.Pod' in object.definitions && 'io.k8s.api.apps.v1.Deployment' in object.definitions"
