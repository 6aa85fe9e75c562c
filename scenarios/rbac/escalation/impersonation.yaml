title: Impersonation takes a right for the user and for each group, and replaces the caller's own rights
vars:
  user: ${{ namespace }}-user
  team: ${{ namespace }}-team
steps:
  - use: ../../authentication/fixtures/robot-token.yaml
  - request: &who POST /apis/authentication.k8s.io/v1/selfsubjectreviews
    body: {}
    headers: {Authorization: "Bearer ${{ token }}", Impersonate-User: "${{ user }}"}
    fails: {code: 403, message: cannot impersonate resource "users"}
  - use: ../fixtures/grant-everywhere.yaml
    with:
      rules:
        - {apiGroups: [""], resources: [users, groups], resourceNames: ["${{ user }}", "${{ team }}"], verbs: [impersonate]}
  - request: *who
    body: {}
    headers: {Authorization: "Bearer ${{ token }}", Impersonate-User: "${{ user }}", Impersonate-Group: "${{ team }}"}
    match: {status: {userInfo: {username: "${{ user }}", groups: ["${{ team }}", system:authenticated]}}}
  - request: *who
    body: {}
    headers: {Authorization: "Bearer ${{ token }}", Impersonate-User: somebody-else}
    fails: {code: 403, message: cannot impersonate resource "users"}
  - request: *who
    body: {}
    headers: {Authorization: "Bearer ${{ token }}", Impersonate-User: "${{ user }}", Impersonate-Group: another-team}
    fails: {code: 403, message: cannot impersonate resource "groups"}

  - use: ../fixtures/bind.yaml
    with: {role: view, subject: {kind: ServiceAccount, name: robot}}
  - request: GET /api/v1/namespaces/${{ namespace }}/pods
    headers: {Authorization: "Bearer ${{ token }}"}
  - request: GET /api/v1/namespaces/${{ namespace }}/pods
    headers: {Authorization: "Bearer ${{ token }}", Impersonate-User: "${{ user }}"}
    fails: {code: 403, message: 'User "${{ user }}" cannot list'}
