title: kubectl's own apply records what it applied, and diff exits 1 on a change
tags: [core]
steps:
  - kubectl: apply -f ../fixtures/settings.yaml
    snapshot: created
  - get: configmap/settings
    that: fromJson(object.metadata.annotations['kubectl.kubernetes.io/last-applied-configuration']).data.colour == 'blue'
  - script: sed "s/blue/$COLOUR/" ../fixtures/settings.yaml | kubectl diff -f -
    env: {COLOUR: green}
    exit: 1
    contains: "+  colour: green"
  - kubectl: get configmap settings
    snapshot: listed
