title: A rolling update with maxUnavailable 0 never has fewer pods available
tags: [core]
upstream: "[sig-apps] Deployment RollingUpdateDeployment should delete old pods and create new ones"
steps:
  - apply: ../fixtures/web.yaml
  - patch: deployment/web
    merge: {spec: {strategy: {rollingUpdate: {maxUnavailable: 0}}}}
  - expect: deployment/web
    ready: true
  - watch: deployment/web
    always: object.status.availableReplicas >= 2
    during:
      - patch: deployment/web
        merge: {spec: {template: {metadata: {labels: {release: second}}}}}
      - expect: pods
        selector: app=web
        ready: true
        match: {metadata: {labels: {release: second}}}
  - get: replicasets
    snapshot: {name: replica-sets, only: [metadata.name, metadata.annotations, spec.replicas]}
