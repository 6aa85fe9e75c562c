title: A webhook that cannot be called refuses the request, unless its failure policy is Ignore
each:
  - {plugin: Mutating}
  - {plugin: Validating}
steps:
  - create:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ${{ plugin }}WebhookConfiguration
      metadata: {name: "${{ namespace }}"}
      webhooks:
        - name: missing.example.com
          clientConfig: {service: {namespace: "${{ namespace }}", name: missing}}
          namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "${{ namespace }}"}}
          rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
          admissionReviewVersions: [v1]
          sideEffects: None
  - create: ../fixtures/settings.yaml
    fails: {code: 500, message: failed calling webhook "missing.example.com"}
  - patch: ${{ plugin.lowerAscii() }}webhookconfiguration/${{ namespace }}
    json: [{op: replace, path: /webhooks/0/failurePolicy, value: Ignore}]
  - create: ../fixtures/settings.yaml
