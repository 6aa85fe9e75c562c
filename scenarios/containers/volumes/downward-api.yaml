title: A pod's name, requests and limits are files, with the modes that the volume asks for
upstream:
  - "[sig-storage] Downward API volume should provide container's cpu limit"
  - "[sig-storage] Downward API volume should provide container's cpu request"
  - "[sig-storage] Downward API volume should provide container's memory limit"
  - "[sig-storage] Downward API volume should provide container's memory request"
  - "[sig-storage] Downward API volume should provide podname only"
  - "[sig-storage] Downward API volume should set DefaultMode on files"
  - "[sig-storage] Downward API volume should set mode on item file"
timeout: 2m
steps:
  - use: fixtures/read-files.yaml
    with:
      security: {}
      volumes:
        - name: default
          downwardAPI:
            items:
              - {path: cpu-limit, resourceFieldRef: {containerName: main, resource: limits.cpu, divisor: 1m}}
              - {path: cpu-request, resourceFieldRef: {containerName: main, resource: requests.cpu, divisor: 1m}}
              - {path: memory-limit, resourceFieldRef: {containerName: main, resource: limits.memory, divisor: 1Mi}}
              - {path: memory-request, resourceFieldRef: {containerName: main, resource: requests.memory, divisor: 1Mi}}
              - {path: name, fieldRef: {fieldPath: metadata.name}}
              - {path: private, fieldRef: {fieldPath: metadata.name}, mode: 0400}
        - name: mode
          downwardAPI: {defaultMode: 0400, items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
      files:
        - default/cpu-limit 644 500
        - default/cpu-request 644 10
        - default/memory-limit 644 64
        - default/memory-request 644 16
        - default/name 644 main
        - default/private 400 main
        - mode/name 400 main
