title: A deprecated API still answers, with a warning
steps:
  - request: GET /api/v1/componentstatuses/etcd-0
    warns: ComponentStatus is deprecated
    match: {kind: ComponentStatus}
