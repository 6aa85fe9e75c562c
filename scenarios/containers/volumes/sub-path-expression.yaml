title: A subPathExpr picks a folder by a variable, and need not still be valid when the pod is deleted
upstream:
  - "[sig-node] Variable Expansion should allow substituting values in a volume subpath"
  - "[sig-node] Variable Expansion should succeed in writing subpaths in container"
timeout: 2m
vars: {folder: logs/today}
steps:
  - create: fixtures/expanded-sub-path.yaml
    template: true
  - expect: pod/main
    ready: true
  - exec: pod/main
    command: [sh, -c, "echo written >/part/note; cat /whole/logs/today/note"]
    contains: written
  - patch: pod/main
    merge: {metadata: {annotations: {folder: /absolute}}}
  - delete: pod/main
