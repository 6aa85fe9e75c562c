title: api-resources tabulates discovery and filters it by group, scope and verb
steps:
  - kubectl: api-resources --api-group= --namespaced --verbs=list -o wide
    that:
      - stdout.split('\n')[0].findAll('\\S+') == ['NAME', 'SHORTNAMES', 'APIVERSION', 'NAMESPACED', 'KIND', 'VERBS', 'CATEGORIES']
      - stdout.split('\n')[1].startsWith('configmaps ')
      - stdout.matches('\npods +po +v1 +true +Pod +create,delete,deletecollection,get,list,patch,update,watch +all')
      - "!stdout.matches('\\n(deployments|nodes|bindings) ')"
  - kubectl: api-versions
    that:
      - sets.contains(stdout.split('\n'), ['v1', 'apps/v1', 'apiregistration.k8s.io/v1', 'flowcontrol.apiserver.k8s.io/v1'])
      - cluster.minor < 34 || 'resource.k8s.io/v1' in stdout.split('\n')
