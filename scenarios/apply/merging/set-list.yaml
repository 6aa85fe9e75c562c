title: Finalizers are a set, in which each manager owns its own members
steps:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: ["example.com/${{ item }}", example.com/both]}}
    each: [alice, bob]
    field-manager: ${{ item }}
  - get: configmap/held
    that: object.metadata.finalizers.sort() == ['example.com/alice', 'example.com/bob', 'example.com/both']
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: held}}
    field-manager: alice
    that: object.metadata.finalizers.sort() == ['example.com/bob', 'example.com/both']
finally:
  - patch: configmap/held
    merge: {metadata: {finalizers: null}}
    ignore-not-found: true
