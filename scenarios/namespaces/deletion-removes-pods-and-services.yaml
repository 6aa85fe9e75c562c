title: A namespace that is deleted and made again has none of its pods or Services
upstream:
  - "[sig-api-machinery] Namespaces should ensure that all pods are removed when a namespace is deleted"
  - "[sig-api-machinery] Namespaces should ensure that all services are removed when a namespace is deleted"
vars: {doomed: "${{ namespace }}-x"}
timeout: 90s
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ doomed }}"}}
  - create:
      - ../fixtures/pod.yaml
      - {apiVersion: v1, kind: Service, metadata: {name: solo}, spec: {selector: {app: solo}, ports: [{port: 80}]}}
    namespace: ${{ doomed }}
  - {expect: pod/solo, namespace: "${{ doomed }}", ready: true}
  - delete: namespace/${{ doomed }}
  # While admission still takes it to be terminating, the new one would be refused its ServiceAccount for good.
  - request: POST /api/v1/namespaces/${{ doomed }}/configmaps?dryRun=All
    body: {metadata: {name: late}}
    retry: true
    fails: 404
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ doomed }}"}}
  - each: [pods, services]
    get: ${{ item }}
    namespace: ${{ doomed }}
    that: size(objects) == 0
