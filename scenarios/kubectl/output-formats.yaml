title: get takes short names, and prints names, paths or columns of what a selector picks
steps:
  - create:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: red, labels: {set: a}}, data: {is: warm}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: blue, labels: {set: a, blue: ""}}, data: {is: cold}}
  - kubectl: get cm -l set -o name
    that: stdout == 'configmap/blue\nconfigmap/red\n'
  - kubectl: get configmaps -l set -o jsonpath={.items[*].data.is}
    that: stdout == 'cold warm'
  - kubectl: get configmaps -l set,!blue -o custom-columns=NAME:.metadata.name,IS:.data.is
    that: stdout.findAll('\\S+') == ['NAME', 'IS', 'red', 'warm']
