title: A projected volume joins a Secret, a ConfigMap and facts about the pod in one folder
upstream:
  - "[sig-storage] EmptyDir wrapper volumes should not conflict"
  - "[sig-storage] Projected combined should project all components that make up the projection API"
  - "[sig-storage] Projected downwardAPI should provide container's cpu limit"
  - "[sig-storage] Projected downwardAPI should provide container's cpu request"
  - "[sig-storage] Projected downwardAPI should provide container's memory limit"
  - "[sig-storage] Projected downwardAPI should provide container's memory request"
  - "[sig-storage] Projected downwardAPI should provide podname only"
  - "[sig-storage] Projected downwardAPI should set DefaultMode on files"
  - "[sig-storage] Projected downwardAPI should set mode on item file"
timeout: 2m
steps:
  - create: [../../fixtures/settings.yaml, ../fixtures/door.yaml]
  - use: fixtures/read-files.yaml
    with:
      security: {}
      volumes:
        - name: all
          projected:
            defaultMode: 0400
            sources:
              - configMap: {name: settings}
              - secret: {name: door}
              - downwardAPI:
                  items:
                    - {path: cpu-limit, resourceFieldRef: {containerName: main, resource: limits.cpu, divisor: 1m}}
                    - {path: cpu-request, resourceFieldRef: {containerName: main, resource: requests.cpu, divisor: 1m}}
                    - {path: memory-limit, resourceFieldRef: {containerName: main, resource: limits.memory, divisor: 1Mi}}
                    - {path: memory-request, resourceFieldRef: {containerName: main, resource: requests.memory, divisor: 1Mi}}
                    - {path: name, fieldRef: {fieldPath: metadata.name}}
        - {name: config, configMap: {name: settings}}
        - {name: item-mode, projected: {sources: [{downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}, mode: 0400}]}}]}}
        - {name: secret, secret: {secretName: door}}
      files:
        - all/colour 400 blue
        - all/cpu-limit 400 500
        - all/cpu-request 400 10
        - all/memory-limit 400 64
        - all/memory-request 400 16
        - all/name 400 main
        - all/password 400 open-sesame
        - config/colour 644 blue
        - item-mode/name 400 main
        - secret/password 644 open-sesame
