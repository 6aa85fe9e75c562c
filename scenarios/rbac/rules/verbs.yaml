title: Each kind of request is authorised under the verb that discovery lists for it
vars:
  all: /api/v1/namespaces/${{ namespace }}/configmaps
  requests:
    - {verb: create, request: "POST ${{ all }}"}
    - {verb: get, request: "GET ${{ all }}/settings"}
    - {verb: list, request: "GET ${{ all }}"}
    - {verb: watch, request: "GET ${{ all }}?watch=true&timeoutSeconds=1"}
    - {verb: update, request: "PUT ${{ all }}/settings"}
    - {verb: patch, request: "PATCH ${{ all }}/settings"}
    - {verb: delete, request: "DELETE ${{ all }}/settings"}
    - {verb: deletecollection, request: "DELETE ${{ all }}"}
steps:
  - request: GET /api/v1
    that: object.resources.exists(r, r.name == 'configmaps' && r.verbs.sort() == requests.map(it, it.verb).sort())
  - request: ${{ item.request }}
    each: ${{ requests }}
    as: bob
    fails: {code: 403, message: 'cannot ${{ item.verb }} resource "configmaps"'}
