title: The server reports its health, check by check when asked, and its version and metrics
steps:
  # The etcd check gives up after two seconds, which a busy machine can take.
  - request: GET ${{ item }}
    each: [/healthz, /livez, /readyz, /readyz/etcd]
    retry: true
    that: response.body == 'ok'
  - request: GET /${{ item }}?verbose
    each: [livez, readyz]
    retry: true
    that: response.body.contains('[+]etcd ok') && response.body.contains(item + ' check passed')
  - request: GET /version
    that: object.major == '1' && object.gitVersion.startsWith('v1.' + string(cluster.minor) + '.')
  # The body is megabytes. This type is Prometheus's text format.
  - request: HEAD /metrics
    that: response.headers['content-type'].startsWith('text/plain; version=0.0.4')
