title: A bearer token says who the caller is with no certificate, and a token with a broken signature is refused
steps:
  - use: fixtures/robot-token.yaml
  - request: POST /apis/authentication.k8s.io/v1/selfsubjectreviews
    body: {}
    headers: {Authorization: "Bearer ${{ token }}"}
    match:
      status:
        userInfo:
          username: system:serviceaccount:${{ namespace }}:robot
          groups: [system:serviceaccounts, "system:serviceaccounts:${{ namespace }}", system:authenticated]
  - request: GET /api
    headers: {Authorization: "Bearer ${{ token.substring(0, size(token) - 8) }}"}
    fails: 401
