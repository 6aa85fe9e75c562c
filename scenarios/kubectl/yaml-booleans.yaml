title: kubectl reads a bare NO as a boolean, which a ConfigMap refuses
steps:
  - kubectl: create -f -
    stdin: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: country}
      data: {code: NO}
    exit: 1
    contains: cannot unmarshal bool
