title: A container with no limits is told what its node can allocate, in files and in variables
upstream:
  - "[sig-node] Downward API should provide default limits.cpu/memory from node allocatable"
  - "[sig-storage] Downward API volume should provide node allocatable (cpu) as default cpu limit if the limit is not set"
  - "[sig-storage] Downward API volume should provide node allocatable (memory) as default memory limit if the limit is not set"
  - "[sig-storage] Projected downwardAPI should provide node allocatable (cpu) as default cpu limit if the limit is not set"
  - "[sig-storage] Projected downwardAPI should provide node allocatable (memory) as default memory limit if the limit is not set"
timeout: 2m
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        volumes:
          - name: plain
            downwardAPI: &limits
              items:
                - {path: cpu, resourceFieldRef: &cpu {containerName: main, resource: limits.cpu}}
                - {path: memory, resourceFieldRef: &memory {containerName: main, resource: limits.memory}}
          - {name: projected, projected: {sources: [{downwardAPI: *limits}]}}
        containers:
          - name: main
            image: busybox:1.36
            command: [sh, -c, "echo $CPU $MEMORY; for dir in /plain /projected; do echo $(cat $dir/cpu) $(cat $dir/memory); done"]
            env:
              - {name: CPU, valueFrom: {resourceFieldRef: *cpu}}
              - {name: MEMORY, valueFrom: {resourceFieldRef: *memory}}
            volumeMounts: [{name: plain, mountPath: /plain}, {name: projected, mountPath: /projected}]
  - expect: pod/main
    match: {status: {phase: Succeeded}}
    save: {node: object.spec.nodeName}
  - get: node/${{ node }}
    save:
      cpu: int(math.ceil(double(quantity(object.status.allocatable.cpu))))
      memory: int(quantity(object.status.allocatable.memory))
  - logs: pod/main
    contains: |
      ${{ cpu }} ${{ memory }}
      ${{ cpu }} ${{ memory }}
      ${{ cpu }} ${{ memory }}
