title: A user other than root can read a ConfigMap's files
upstream:
  - "[sig-storage] ConfigMap should be consumable from pods in volume as non-root"
  - "[sig-storage] ConfigMap should be consumable from pods in volume with mappings as non-root"
  - "[sig-storage] Projected configMap should be consumable from pods in volume as non-root"
  - "[sig-storage] Projected configMap should be consumable from pods in volume with mappings as non-root"
timeout: 2m
steps:
  - create: ../../fixtures/settings.yaml
  - use: fixtures/read-files.yaml
    with:
      security: {runAsUser: 1000}
      volumes:
        - {name: default, configMap: {name: settings}}
        - {name: mapped, configMap: {name: settings, items: [{key: colour, path: a/b}]}}
        - {name: projected-default, projected: {sources: [{configMap: {name: settings}}]}}
        - {name: projected-mapped, projected: {sources: [{configMap: {name: settings, items: [{key: colour, path: a/b, mode: 0444}]}}]}}
      files:
        - default/colour 644 blue
        - mapped/a/b 644 blue
        - projected-default/colour 644 blue
        - projected-mapped/a/b 444 blue
