title: Find what the server filled in
task: |
  The manifest of the Deployment web, in the namespace ${{ namespace }}, gave no uid, no update
  strategy and no history limit. Read the stored object, and put what you find in a ConfigMap
  named answers, under the keys uid, maxSurge and revisionHistoryLimit.
setup:
  - apply: fixtures/web.yaml
    save:
      uid: object.metadata.uid
      surge: object.spec.strategy.rollingUpdate.maxSurge
      history: string(object.spec.revisionHistoryLimit)
checks:
  - title: the uid
    hint: It is under metadata, and differs on every cluster.
    expect: configmap/answers
    that: object.data.uid == uid
  - title: the surge
    points: 0.5
    hint: Look under spec.strategy.
    expect: configmap/answers
    that: object.data.maxSurge == surge
  - title: the history limit
    points: 0.5
    hint: kubectl get -o yaml shows every stored field.
    expect: configmap/answers
    that: object.data.revisionHistoryLimit == history
solutions:
  jsonpath:
    - script: |
        field() { kubectl get deployment web -o "jsonpath={$1}"; }
        kubectl create configmap answers --from-literal=uid="$(field .metadata.uid)" \
          --from-literal=maxSurge="$(field .spec.strategy.rollingUpdate.maxSurge)" \
          --from-literal=revisionHistoryLimit="$(field .spec.revisionHistoryLimit)"
mistakes:
  guessed:
    steps:
      - kubectl: create configmap answers --from-literal=uid=web --from-literal=maxSurge=1 --from-literal=revisionHistoryLimit=10
    loses: [the uid, the surge]
