title: A namespace's name is a DNS label, with no underscore, dot or capital
steps:
  - create: {apiVersion: v1, kind: Namespace, metadata: {name: "${{ item }}"}}
    each: [my_namespace, my.namespace, MyNamespace]
    dry-run: true
    fails: {code: 422, message: metadata.name}
