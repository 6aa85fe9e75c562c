title: The Recreate strategy ends every old pod before it makes a new one
upstream: "[sig-apps] Deployment RecreateDeployment should delete old pods and create new ones"
steps:
  - create: ../../fixtures/web.yaml
  - patch: deployment/web
    merge: {spec: {strategy: {type: Recreate, rollingUpdate: null}}}
  - expect: deployment/web
    ready: true
  - watch: pods
    where: object.status.phase in ['Pending', 'Running']
    always: objects.all(pod, has(pod.metadata.labels.release)) || objects.all(pod, !has(pod.metadata.labels.release))
    during:
      - patch: deployment/web
        merge: {spec: {template: {metadata: {labels: {release: second}}}}}
      - expect: pods
        count: 2
        ready: true
        match: {metadata: {labels: {release: second}}}
