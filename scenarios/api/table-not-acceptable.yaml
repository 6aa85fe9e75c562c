title: A resource that has no table answers 406 to a client that takes nothing else
upstream: "[sig-api-machinery] Servers with support for Table transformation should return a 406 for a backend which does not implement metadata"
steps:
  - request: POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews
    headers: {Accept: "application/json;as=Table;v=v1;g=meta.k8s.io"}
    body: {spec: {nonResourceAttributes: {verb: get, path: /}}}
    fails: 406
