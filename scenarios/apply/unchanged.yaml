title: Applying the same object again stores nothing
steps:
  - apply: ../fixtures/settings.yaml
    save: {first: object}
  - apply: ../fixtures/settings.yaml
    that: response.code == 200 && object == first
  - title: A new owner is a change, though no value is
    apply: ../fixtures/settings.yaml
    field-manager: bob
    that: object.metadata.resourceVersion != first.metadata.resourceVersion && object.data == first.data
