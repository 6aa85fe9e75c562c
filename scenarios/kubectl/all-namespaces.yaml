title: get keeps to one namespace, for events too, unless it is given --all-namespaces
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ namespace }}-x"}}
  - create:
      apiVersion: v1
      kind: Event
      metadata: {name: noted, namespace: "${{ namespace }}", labels: {trial: "${{ namespace }}"}}
      involvedObject: {namespace: "${{ namespace }}"}
  - create:
      apiVersion: v1
      kind: Event
      metadata: {name: noted, namespace: "${{ namespace }}-x", labels: {trial: "${{ namespace }}"}}
      involvedObject: {namespace: "${{ namespace }}-x"}
  # A script, since with -A a kubectl step runs alone.
  - script: kubectl get events $FLAG -l "trial=$NAMESPACE" -o 'jsonpath={.items[*].metadata.namespace}'
    each:
      - {flag: "", sees: ["${{ namespace }}"]}
      - {flag: --all-namespaces, sees: ["${{ namespace }}", "${{ namespace }}-x"]}
    env: {FLAG: "${{ item.flag }}"}
    that: stdout.split(' ').sort() == item.sees
