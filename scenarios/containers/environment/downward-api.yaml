title: Variables tell a container of its pod, its host and its resources
upstream:
  - "[sig-node] Downward API should provide container's limits.cpu/memory and requests.cpu/memory as env vars"
  - "[sig-node] Downward API should provide host IP as an env var"
  - "[sig-node] Downward API should provide hostIPs as an env var"
  - "[sig-node] Downward API should provide pod UID as env vars"
  - "[sig-node] Downward API should provide pod name, namespace and IP address as env vars"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        containers:
          - name: main
            image: busybox:1.36
            command: [env]
            resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {cpu: 500m, memory: 64Mi}}
            env:
              - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
              - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
              - {name: UID, valueFrom: {fieldRef: {fieldPath: metadata.uid}}}
              - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
              - {name: HOST_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
              - {name: HOST_IPS, valueFrom: {fieldRef: {fieldPath: status.hostIPs}}}
              - {name: CPU_REQUEST, valueFrom: {resourceFieldRef: {resource: requests.cpu, divisor: 1m}}}
              - {name: CPU_LIMIT, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
              - {name: MEMORY_REQUEST, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1Mi}}}
              - {name: MEMORY_LIMIT, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
  - expect: pod/main
    match: {status: {phase: Succeeded}}
    save: {pod: object}
  - logs: pod/main
    contains:
      - "POD=main\n"
      - "NAMESPACE=${{ namespace }}\n"
      - "UID=${{ pod.metadata.uid }}\n"
      - "POD_IP=${{ pod.status.podIP }}\n"
      - "HOST_IP=${{ pod.status.hostIP }}\n"
      - "HOST_IPS=${{ pod.status.hostIPs.map(it, it.ip).join(',') }}\n"
      - "CPU_REQUEST=10\n"
      - "CPU_LIMIT=500\n"
      - "MEMORY_REQUEST=16\n"
      - "MEMORY_LIMIT=64\n"
