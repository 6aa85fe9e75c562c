title: A ConfigMap's keys are files, at the paths and with the modes that the volume asks for
upstream:
  - "[sig-storage] ConfigMap should be consumable from pods in volume"
  - "[sig-storage] ConfigMap should be consumable from pods in volume with defaultMode set"
  - "[sig-storage] ConfigMap should be consumable from pods in volume with mappings"
  - "[sig-storage] ConfigMap should be consumable from pods in volume with mappings and Item mode set"
  - "[sig-storage] ConfigMap should be consumable in multiple volumes in the same pod"
  - "[sig-storage] Projected configMap should be consumable from pods in volume"
  - "[sig-storage] Projected configMap should be consumable from pods in volume with defaultMode set"
  - "[sig-storage] Projected configMap should be consumable from pods in volume with mappings"
  - "[sig-storage] Projected configMap should be consumable in multiple volumes in the same pod"
timeout: 2m
steps:
  - create: ../../fixtures/settings.yaml
  - use: fixtures/read-files.yaml
    with:
      security: {}
      volumes:
        - {name: default, configMap: {name: settings}}
        - {name: item-mode, configMap: {name: settings, items: [{key: colour, path: a/b, mode: 0400}]}}
        - {name: mapped, configMap: {name: settings, items: [{key: colour, path: a/b}]}}
        - {name: mode, configMap: {name: settings, defaultMode: 0400}}
        - {name: projected-default, projected: {sources: [{configMap: {name: settings}}]}}
        - {name: projected-item-mode, projected: {sources: [{configMap: {name: settings, items: [{key: colour, path: a/b, mode: 0400}]}}]}}
        - {name: projected-mapped, projected: {sources: [{configMap: {name: settings, items: [{key: colour, path: a/b}]}}]}}
        - {name: projected-mode, projected: {defaultMode: 0400, sources: [{configMap: {name: settings}}]}}
      files:
        - default/colour 644 blue
        - item-mode/a/b 400 blue
        - mapped/a/b 644 blue
        - mode/colour 400 blue
        - projected-default/colour 644 blue
        - projected-item-mode/a/b 400 blue
        - projected-mapped/a/b 644 blue
        - projected-mode/colour 400 blue
