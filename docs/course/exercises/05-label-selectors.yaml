title: Select by label
task: |
  In the namespace ${{ namespace }}, add the label audit=yes to each ConfigMap whose env is prod or
  staging and that has no label named legacy. One kubectl label command is enough.
setup:
  - apply:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: cart, labels: {env: prod}}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: search, labels: {env: staging}}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: billing, labels: {env: prod, legacy: "true"}}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: sandbox, labels: {env: dev}}}
checks:
  - title: the right ConfigMaps are labelled
    points: 2
    hint: "A selector can test a set: env in (a,b)."
    expect: configmaps
    selector: audit=yes
    where: object.metadata.name in ["cart", "search"]
    count: 2
  - title: no other is
    guard: true
    hint: "!KEY selects what lacks a label."
    expect: configmaps
    selector: audit
    where: '!(object.metadata.name in ["cart", "search"])'
    absent: true
solutions:
  set-based: [{kubectl: "label configmaps -l 'env in (prod,staging),!legacy' audit=yes"}]
mistakes:
  everything:
    steps: [{kubectl: label configmaps --all audit=yes}]
    loses: [no other is]
  only-prod:
    steps: [{kubectl: label configmaps -l env=prod audit=yes}]
    loses: [the right ConfigMaps are labelled, no other is]
