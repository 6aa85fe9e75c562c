title: A Job takes back an orphaned pod, and releases one whose labels change
upstream: "[sig-apps] Job should adopt matching orphans and release non-matching pods"
steps:
  - create: fixtures/endless.yaml
  - expect: pods
    count: 2
    ready: true
    save: {pod: "objects[0].metadata.name"}
  - patch: pod/${{ pod }}
    merge: {metadata: {ownerReferences: null}}
    match: {metadata: {ownerReferences: []}}
  - expect: pod/${{ pod }}
    match: {metadata: {ownerReferences: [{kind: Job, name: work, controller: true}]}}
  - patch: pod/${{ pod }}
    merge: {metadata: {labels: null}}
  - expect: pod/${{ pod }}
    match: {metadata: {ownerReferences: []}}
