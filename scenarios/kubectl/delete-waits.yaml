title: delete says so at once, and then watches until the object is gone
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}
  - script: |
      kubectl delete configmap held -v=6 2>&1 | while read -r line; do
        echo "$line"
        if [[ $line == *watch=true* ]]; then kubectl patch configmap held -p '{"metadata": {"finalizers": null}}'; fi
      done
    that:
      - stdout.matches('(?s)DELETE.*configmap "held" deleted.*GET.*watch=true.*configmap/held patched')
      - stdout.contains('deleted from ' + namespace + ' namespace') == (cluster.minor >= 34)
  - get: configmap/held
    fails: NotFound
finally:
  - patch: configmap/held
    merge: {metadata: {finalizers: null}}
    ignore-not-found: true
