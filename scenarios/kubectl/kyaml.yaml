title: The kyaml format quotes every string, and in 1.34 has to be switched on
kubernetes: ">=1.34"
steps:
  - kubectl: create configmap country --from-literal code=NO --dry-run=client -o kyaml
    env: {KUBECTL_KYAML: "true"}
    contains: ['kind: "ConfigMap",', 'code: "NO",']
  - kubectl: create configmap country --dry-run=client -o kyaml
    if: cluster.minor == 34
    env: {KUBECTL_KYAML: ""}
    exit: 1
    contains: unable to match a printer
