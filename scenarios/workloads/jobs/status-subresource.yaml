title: What is written to a running Job's status can be read back
upstream: "[sig-apps] Job should apply changes to a job status"
steps:
  - create: fixtures/endless.yaml
  - expect: job/work
    match: {status: {ready: 2}}
  - patch: job/work
    subresource: status
    strategic:
      metadata: {annotations: {audited: "true"}}
      status: {conditions: [{type: Audited, status: "True", reason: ByPatch}]}
  - get: job/work
    match: {metadata: {annotations: {audited: "true"}}, status: {conditions: [{type: Audited, reason: ByPatch}]}}
  - edit: job/work
    subresource: status
    merge: {status: {conditions: [{type: Audited, status: "True", reason: ByUpdate}]}}
  - get: job/work
    subresource: status
    match: {status: {conditions: [{type: Audited, reason: ByUpdate}]}}
