title: One refusal names every conflicting field with its owner, and nothing of the apply is stored
steps:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: "1", b: "1"}}
    field-manager: alice
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {c: "1"}}
    field-manager: bob
    save: {before: object}
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: "2", b: "2", c: "2", d: "2"}}
    field-manager: carol
    each: [true, false]
    dry-run: ${{ item }}
    fails: {reason: Conflict, message: 3 conflicts}
    match:
      details:
        causes:
          - {reason: FieldManagerConflict, field: .data.a, message: conflict with "alice"}
          - {reason: FieldManagerConflict, field: .data.b, message: conflict with "alice"}
          - {reason: FieldManagerConflict, field: .data.c, message: conflict with "bob"}
  - get: configmap/settings
    that: object == before
