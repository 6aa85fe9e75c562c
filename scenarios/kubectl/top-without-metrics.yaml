title: kind has no metrics API, so kubectl top fails
needs: [on-kind]
steps:
  - {request: GET /apis/metrics.k8s.io, fails: 404}
  - {kubectl: top pods, exit: 1, contains: Metrics API not available}
