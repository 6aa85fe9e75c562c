title: A long list comes in pages, all from the moment of the first
upstream: "[sig-api-machinery] Servers with support for API chunking should return chunks of results for list calls"
vars:
  templates: /api/v1/namespaces/${{ namespace }}/podtemplates
steps:
  - each: ${{ lists.range(100) }}
    create:
      apiVersion: v1
      kind: PodTemplate
      metadata: {name: "template-${{ 100 + item }}"}
      template: {spec: {containers: [{name: main, image: registry.k8s.io/pause:3.10}]}}
  - request: GET ${{ templates }}?limit=40
    that: [size(object.items) == 40, object.metadata.remainingItemCount == 60]
    save: {first: object}
  - title: A later change does not show in the pages that remain
    delete: podtemplate/template-199
  - request: GET ${{ templates }}?limit=40&continue=${{ first.metadata['continue'] }}
    match: {metadata: {resourceVersion: "${{ first.metadata.resourceVersion }}", remainingItemCount: 20}}
    that: size(object.items) == 40
    save: {second: object}
  - request: GET ${{ templates }}?limit=40&continue=${{ second.metadata['continue'] }}
    match: {metadata: {resourceVersion: "${{ first.metadata.resourceVersion }}", remainingItemCount: null, continue: null}}
    that: (first.items + second.items + object.items).map(it, it.metadata.name) == lists.range(100).map(n, 'template-' + string(100 + n))
  - request: GET ${{ templates }}
    match: {metadata: {continue: null}}
    that: size(object.items) == 99
