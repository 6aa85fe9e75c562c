title: Every API group prefers one of the versions that it serves
upstream: "[sig-api-machinery] Discovery should validate PreferredVersion for each APIGroup"
steps:
  # Groups under example.com come and go with other scenarios.
  - request: GET /apis
    save: {groups: "object.groups.map(it, it.name).filter(name, !name.endsWith('example.com'))"}
  - each: ${{ groups }}
    request: GET /apis/${{ item }}
    retry: true
    that:
      - object.preferredVersion.groupVersion == item + '/' + object.preferredVersion.version
      - object.versions.exists(it, it.groupVersion == object.preferredVersion.groupVersion)
