title: Services are deleted by label, and the others are spared
upstream: "[sig-network] Services should delete a collection of services"
steps:
  - each: [old-1, old-2, new-1]
    create:
      apiVersion: v1
      kind: Service
      metadata: {name: "${{ item }}", labels: {batch: "${{ item.split('-')[0] }}"}}
      spec: {ports: [{port: 80}]}
  - get: services
    that: size(objects) == 3
  - delete: services
    selector: batch=old
    collection: true
  - get: services
    that: objects.map(it, it.metadata.name) == ['new-1']
