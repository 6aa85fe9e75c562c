title: The API server passes every method on to a pod or a Service
upstream:
  - "[sig-network] Proxy version v1 A set of valid responses are returned for both pod and service ProxyWithPath"
  - "[sig-network] Proxy version v1 should proxy through a service and a pod"
needs: containers
timeout: 2m
vars:
  methods: [GET, POST, PUT, PATCH, DELETE, OPTIONS, HEAD]
steps:
  - create: {apiVersion: v1, kind: Service, metadata: {name: echo}, spec: {selector: {app: echo}, ports: [{port: 80, targetPort: 8080}]}}
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: echo, labels: {app: echo}}
      spec:
        terminationGracePeriodSeconds: 1
        containers:
          - name: main
            image: busybox:1.36
            readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1}
            workingDir: /tmp
            command:
              - sh
              - -c
              - |
                mkdir cgi-bin
                printf '#!/bin/sh\necho Content-Type: text/plain\necho Seen: $REQUEST_METHOD $PATH_INFO\necho\n' >cgi-bin/echo
                chmod +x cgi-bin/echo
                exec httpd -f -p 8080
  - expect: pod/echo
    ready: true
  - http: service/echo
    path: /cgi-bin/echo
    retry: true
  - request: ${{ item }} /api/v1/namespaces/${{ namespace }}/pods/echo:8080/proxy/cgi-bin/echo/a/path
    each: ${{ methods }}
    that: response.headers.seen == item + ' /a/path'
  - request: ${{ item }} /api/v1/namespaces/${{ namespace }}/services/echo:80/proxy/cgi-bin/echo/a/path
    each: ${{ methods }}
    that: response.headers.seen == item + ' /a/path'
