title: A DaemonSet numbers its ControllerRevisions after those that it finds
upstream: "[sig-apps] ControllerRevision should manage the lifecycle of a ControllerRevision"
steps:
  - create: ../fixtures/daemon-set.yaml
  - expect: controllerrevisions
    selector: app=web
    count: 1
    save: {first: object.metadata.name}
  - patch: controllerrevision/${{ first }}
    merge: {metadata: {labels: {seen: patched}}}
    match: {metadata: {labels: {seen: patched}}, revision: 1}
  - create:
      apiVersion: apps/v1
      kind: ControllerRevision
      metadata: {name: web-older, labels: {app: web}}
      revision: 1
      data: {spec: {template: {metadata: {labels: {app: web, release: older}}}}}
  - expect: controllerrevisions
    selector: app=web
    count: 2
    match: {metadata: {ownerReferences: [{kind: DaemonSet, name: web}]}}
    that: objects.exists(it, it.metadata.name == first && it.revision == 2)
  - delete: controllerrevision/web-older
  - expect: controllerrevisions
    selector: app=web
    count: 1
  - edit: controllerrevision/${{ first }}
    merge: {metadata: {labels: {seen: updated}}}
    match: {metadata: {labels: {seen: updated}}}
  - patch: daemonset/web
    merge: {spec: {template: {metadata: {labels: {release: second}}}}}
  - expect: controllerrevisions
    selector: app=web
    count: 2
    that: objects.exists(it, it.revision == 3)
  - delete: controllerrevisions
    selector: seen=updated
    collection: true
  - expect: controllerrevisions
    selector: app=web
    count: 1
    match: {revision: 3}
