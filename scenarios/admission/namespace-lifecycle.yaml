title: NamespaceLifecycle refuses new objects in a namespace that is missing or being deleted
vars:
  other: ${{ namespace }}-x
steps:
  - request: POST /api/v1/namespaces/${{ other }}/configmaps?dryRun=All
    body: {metadata: {name: early}}
    fails: {code: 404, message: 'namespaces "${{ other }}" not found'}
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ other }}", finalizers: [example.com/hold]}}
  - delete: namespace/${{ other }}
    wait: false
  - request: POST /api/v1/namespaces/${{ other }}/configmaps?dryRun=All
    body: {metadata: {name: late}}
    retry: true
    fails: {code: 403, message: because it is being terminated}
finally:
  - patch: namespace/${{ other }}
    merge: {metadata: {finalizers: null}}
    ignore-not-found: true
