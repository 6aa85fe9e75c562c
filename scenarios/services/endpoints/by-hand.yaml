title: Endpoints that are written by hand can be updated, patched and deleted by label
upstream: "[sig-network] Services should test the lifecycle of an Endpoint"
vars:
  moved: {subsets: [{addresses: [{ip: 192.0.2.2}], ports: [{port: 8080}]}]}
steps:
  - watch: endpoints/outside
    during:
      - create: {apiVersion: v1, kind: Endpoints, metadata: {name: outside}, subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}]}
      - edit: endpoints/outside
        merge: {metadata: {labels: {team: red}}}
      - get: endpoints/outside
        match: {metadata: {labels: {team: red}}}
      - patch: endpoints/outside
        merge: ${{ moved }}
      - get: endpoints/outside
        match: ${{ moved }}
      - delete: endpoints
        selector: team=red
        collection: true
    sees: [{type: ADDED}, {type: DELETED}]
