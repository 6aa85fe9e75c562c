title: A token that is issued for a ServiceAccount passes review as that account
upstream: "[sig-auth] ServiceAccounts should create a serviceAccountToken and ensure a successful TokenReview"
steps:
  - create: {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}
  - request: POST /api/v1/namespaces/${{ namespace }}/serviceaccounts/robot/token
    body: {spec: {}}
    that: object.status.token != ''
    save: {token: object.status.token}
  - request: POST /apis/authentication.k8s.io/v1/tokenreviews
    body: {spec: {token: "${{ token }}"}}
    match: {status: {authenticated: true, error: null, user: {username: "system:serviceaccount:${{ namespace }}:robot"}}}
  - request: POST /apis/authentication.k8s.io/v1/tokenreviews
    body: {spec: {token: not-a-token}}
    match: {status: {authenticated: null}}
