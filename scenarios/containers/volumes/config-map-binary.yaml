title: A ConfigMap's text and binary data reach a volume byte for byte
upstream: "[sig-storage] ConfigMap binary data should be reflected in volume"
timeout: 2m
steps:
  - create:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: mixed}, data: {text: blue}, binaryData: {bytes: AP/+gAo=}}
      - apiVersion: v1
        kind: Pod
        metadata: {name: main}
        spec:
          restartPolicy: Never
          volumes: [{name: mixed, configMap: {name: mixed}}]
          containers:
            - name: main
              image: busybox:1.36
              command: [sh, -c, "echo $(cat /mixed/text) $(base64 /mixed/bytes)"]
              volumeMounts: [{name: mixed, mountPath: /mixed}]
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    that: stdout == 'blue AP/+gAo=\n'
