title: A pod's own automount setting decides whether it gets a token, and failing that its account's
upstream: "[sig-auth] ServiceAccounts should allow opting out of API token automount"
vars:
  folder: /var/run/secrets/kubernetes.io/serviceaccount
  cases:
    - {pod: null, account: default, token: mounted}
    - {pod: null, account: willing, token: mounted}
    - {pod: null, account: unwilling, token: absent}
    - {pod: true, account: default, token: mounted}
    - {pod: true, account: willing, token: mounted}
    - {pod: true, account: unwilling, token: mounted}
    - {pod: false, account: default, token: absent}
    - {pod: false, account: willing, token: absent}
    - {pod: false, account: unwilling, token: absent}
timeout: 1m
steps:
  - create:
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: willing}, automountServiceAccountToken: true}
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: unwilling}, automountServiceAccountToken: false}
  - each: ${{ cases }}
    create:
      apiVersion: v1
      kind: Pod
      metadata: {generateName: "${{ item.account }}-", annotations: {kubetrial/simulate: exit}}
      spec:
        serviceAccountName: ${{ item.account }}
        automountServiceAccountToken: ${{ item.pod }}
        restartPolicy: Never
        containers:
          - name: main
            image: busybox:1.36
            command: [sh, -c, "test ${{ item.token == 'absent' ? '!' : '' }} -e ${{ folder }}/token"]
    that: object.spec.containers[0].?volumeMounts.orValue([]).exists(it, it.mountPath == folder) == (item.token == 'mounted')
  - title: Where containers run, each finds the same
    expect: pods
    count: 9
    match: {status: {phase: Succeeded}}
