title: Once a ConfigMap or Secret is marked immutable, only its metadata can change
upstream:
  - "[sig-storage] ConfigMap should be immutable if `immutable` field is set"
  - "[sig-storage] Secrets should be immutable if `immutable` field is set"
each: [{kind: ConfigMap}, {kind: Secret}]
vars:
  first: {colour: "${{ toBase64('blue') }}"}
  second: {colour: "${{ toBase64('green') }}"}
steps:
  - create: {apiVersion: v1, kind: "${{ kind }}", metadata: {name: settings}, data: "${{ first }}"}
  - replace: {apiVersion: v1, kind: "${{ kind }}", metadata: {name: settings}, data: "${{ second }}"}
    match: {data: "${{ second }}"}
  - replace: {apiVersion: v1, kind: "${{ kind }}", metadata: {name: settings}, data: "${{ second }}", immutable: true}
  - replace: {apiVersion: v1, kind: "${{ kind }}", metadata: {name: settings}, data: "${{ first }}", immutable: true}
    fails: {code: 422, message: "data: Forbidden"}
  - replace: {apiVersion: v1, kind: "${{ kind }}", metadata: {name: settings}, data: "${{ second }}", immutable: false}
    fails: {code: 422, message: "immutable: Forbidden"}
  - replace: {apiVersion: v1, kind: "${{ kind }}", metadata: {name: settings, labels: {team: red}}, data: "${{ second }}", immutable: true}
    match: {metadata: {labels: {team: red}}}
  - delete: ${{ kind.lowerAscii() }}/settings
