title: An account's token has the rights of that account, and of the group of its namespace's accounts
vars:
  here: /api/v1/namespaces/${{ namespace }}
steps:
  - use: ../../authentication/fixtures/robot-token.yaml
  - request: GET ${{ here }}/configmaps
    headers: &robot {Authorization: "Bearer ${{ token }}"}
    fails: {code: 403, message: "system:serviceaccount:${{ namespace }}:robot"}

  - use: ../fixtures/bind.yaml
    with: {role: view, subject: {kind: ServiceAccount, name: robot}}
  - {request: "GET ${{ here }}/configmaps", headers: *robot}
  - {request: "GET ${{ here }}/secrets", headers: *robot, fails: 403}
  - {as: "system:serviceaccount:${{ namespace }}-other:robot", get: configmaps, fails: Forbidden}

  - use: ../fixtures/bind.yaml
    with: {role: edit, subject: {kind: Group, name: "system:serviceaccounts:${{ namespace }}"}}
  - {request: "GET ${{ here }}/secrets", headers: *robot}
