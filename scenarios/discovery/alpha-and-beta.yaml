title: By default no alpha API is served, and no beta API but one of flow control
# Other clusters may switch them on.
needs: [own-cluster]
steps:
  - request: GET /apis
    that: >-
      object.groups.filter(group, group.name.matches('^[a-z]+$|\\.k8s\\.io$')).map(group, group.versions).flatten()
      .map(version, version.groupVersion).filter(version, version.matches('alpha|beta'))
      == (cluster.minor < 32 ? ['flowcontrol.apiserver.k8s.io/v1beta3'] : [])
  - title: Removed versions
    request: GET /apis/${{ item }}
    each: [extensions/v1beta1, policy/v1beta1]
    fails: 404
