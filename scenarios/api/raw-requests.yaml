title: Authentication, authorisation and routing each refuse in their own way
tags: [core]
steps:
  - request: GET /readyz
    anonymous: true
    retry: true
    that: response.body == 'ok'
  - request: GET /api/v1/namespaces/${{ namespace }}/pods
    headers: {Authorization: Bearer not-a-token}
    fails: 401
    snapshot: bad-token
  - request: GET /api/v1/namespaces/${{ namespace }}/pods
    anonymous: true
    fails: 403
    snapshot: anonymous
  - request: GET /apis/extensions/v1beta1
    fails: 404
