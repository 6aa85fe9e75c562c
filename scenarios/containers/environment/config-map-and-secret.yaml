title: Variables come from one key, or from all keys, of a ConfigMap or Secret
upstream:
  - "[sig-node] ConfigMap should be consumable via environment variable"
  - "[sig-node] ConfigMap should be consumable via the environment"
  - "[sig-node] Secrets should be consumable from pods in env vars"
  - "[sig-node] Secrets should be consumable via the environment"
timeout: 2m
steps:
  - create:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: blue, size: large}}
      - ../fixtures/door.yaml
  - use: fixtures/variables.yaml
    with:
      env:
        - {name: PAINT, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}
        - {name: KEY, valueFrom: {secretKeyRef: {name: door, key: password}}}
      from: [{configMapRef: {name: settings}}, {secretRef: {name: door}}]
      variables: [PAINT=blue, KEY=open-sesame, colour=blue, size=large, password=open-sesame]
