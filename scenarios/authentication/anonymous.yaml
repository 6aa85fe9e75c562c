title: With no credentials one may read the version, and nothing in kube-public
# Other clusters may refuse anonymous requests altogether.
needs: [own-cluster]
steps:
  - {request: GET /version, anonymous: true, match: {major: "1"}}
  - request: GET ${{ item }}
    each: [/api, /api/v1/namespaces/kube-public/configmaps, /api/v1/namespaces/kube-public/configmaps/kube-root-ca.crt]
    anonymous: true
    fails: {code: 403, message: system:anonymous}
