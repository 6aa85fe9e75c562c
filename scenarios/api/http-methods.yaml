title: POST, GET, PUT and DELETE create, read, replace and remove an object, where its resource has the verb
vars:
  all: /api/v1/namespaces/${{ namespace }}/configmaps
steps:
  - request: POST ${{ all }}
    body: {metadata: {name: settings}, data: {colour: blue}}
    that: response.code == 201 && response.headers['content-type'] == 'application/json'
  - {request: "PUT ${{ all }}/settings", body: {metadata: {name: settings}, data: {colour: green}}}
  - {request: "GET ${{ all }}/settings", match: {kind: ConfigMap, data: {colour: green}}}
  - {request: "DELETE ${{ all }}/settings", match: {kind: Status, status: Success}}
  - {request: "GET ${{ all }}/settings", fails: NotFound}

  - request: GET /api/v1
    match: {resources: [{name: pods/log, verbs: [get]}]}
  - {request: "PUT /api/v1/namespaces/${{ namespace }}/pods/solo/log", body: {}, fails: 405}
