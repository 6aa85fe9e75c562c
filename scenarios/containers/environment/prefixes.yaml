title: The prefix of envFrom may have digits and punctuation
upstream:
  - "[sig-node] ConfigMap should be consumable as environment variable names with various prefixes"
  - "[sig-node] Secrets should be consumable as environment variable names variable names with various prefixes"
kubernetes: ">=1.32"
timeout: 2m
vars:
  prefixes: [app_, "1", "-.", "@#%! "]
steps:
  - create: [../../fixtures/settings.yaml, ../fixtures/door.yaml]
  - use: fixtures/variables.yaml
    with:
      env: []
      from: >-
        ${{ prefixes.map(it, {'prefix': it, 'configMapRef': {'name': 'settings'}}) +
            prefixes.map(it, {'prefix': it, 'secretRef': {'name': 'door'}}) }}
      variables: ${{ prefixes.map(it, it + 'colour=blue') + prefixes.map(it, it + 'password=open-sesame') }}
