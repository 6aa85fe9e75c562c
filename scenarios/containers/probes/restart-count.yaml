title: The restart count goes up by one for each failure of the liveness probe
upstream: "[sig-node] Probing container should have monotonically increasing restart count"
needs: containers
tags: [slow]
# The kubelet backs off between restarts, for minutes in all.
timeout: 6m
steps:
  - watch: pod/main
    during:
      - create:
          apiVersion: v1
          kind: Pod
          metadata: {name: main}
          spec:
            terminationGracePeriodSeconds: 1
            containers:
              - name: main
                image: busybox:1.36
                command: [sh, -c, "touch /tmp/healthz; httpd -p 8080 -h /tmp; sleep 3; rm /tmp/healthz; sleep 3600"]
                livenessProbe: {httpGet: {port: 8080, path: /healthz}, periodSeconds: 1}
    sees:
      - match: {status: {containerStatuses: [{restartCount: 1}]}}
      - match: {status: {containerStatuses: [{restartCount: 2}]}}
      - match: {status: {containerStatuses: [{restartCount: 3}]}}
      - match: {status: {containerStatuses: [{restartCount: 4}]}}
      - match: {status: {containerStatuses: [{restartCount: 5}]}}
