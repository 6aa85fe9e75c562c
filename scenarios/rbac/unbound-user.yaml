title: A user with no binding may read discovery and ask about their own rights, and no more
steps:
  - {as: nobody, request: "GET ${{ item }}", each: [/version, /api, /apis/apps/v1]}
  - {as: nobody, can-i: {create selfsubjectaccessreviews: true, list namespaces: false, get /metrics: false}}
  - {as: nobody, get: "${{ item }}", each: [pods, secrets, nodes], fails: Forbidden}
  - {as: nobody, create: ../fixtures/settings.yaml, fails: Forbidden}
