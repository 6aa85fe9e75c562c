title: Anybody can write to an emptyDir, in memory or not, and files keep their modes
upstream:
  - "[sig-storage] EmptyDir volumes should support (non-root,0644,tmpfs)"
  - "[sig-storage] EmptyDir volumes should support (non-root,0666,tmpfs)"
  - "[sig-storage] EmptyDir volumes should support (non-root,0777,tmpfs)"
  - "[sig-storage] EmptyDir volumes should support (root,0644,tmpfs)"
  - "[sig-storage] EmptyDir volumes should support (root,0666,tmpfs)"
  - "[sig-storage] EmptyDir volumes should support (root,0777,tmpfs)"
  - "[sig-storage] EmptyDir volumes volume on tmpfs should have the correct mode"
timeout: 2m
each: [{user: 0}, {user: 1001}]
steps:
  - create:
      apiVersion: v1
      kind: Pod
      metadata: {name: main}
      spec:
        restartPolicy: Never
        securityContext: {runAsUser: "${{ user }}"}
        volumes: [{name: disk, emptyDir: {}}, {name: memory, emptyDir: {medium: Memory}}]
        containers:
          - name: main
            image: busybox:1.36
            volumeMounts: [{name: disk, mountPath: /disk}, {name: memory, mountPath: /memory}]
            command:
              - sh
              - -ec
              - |
                stat -fc %T /memory
                for dir in /disk /memory; do
                  echo $dir $(stat -c %a $dir | grep -o ...$)
                  for mode in 644 666 777; do
                    echo text >$dir/$mode && chmod $mode $dir/$mode
                    echo $dir $(stat -c '%A %u' $dir/$mode) $(cat $dir/$mode)
                  done
                done
  - use: ../fixtures/succeeded.yaml
  - logs: pod/main
    each: [/disk, /memory]
    that: stdout.startsWith('tmpfs\n')
    contains: |
      ${{ item }} 777
      ${{ item }} -rw-r--r-- ${{ user }} text
      ${{ item }} -rw-rw-rw- ${{ user }} text
      ${{ item }} -rwxrwxrwx ${{ user }} text
