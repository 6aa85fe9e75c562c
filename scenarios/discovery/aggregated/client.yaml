title: kubectl learns of every built-in resource without asking group by group
upstream: "[sig-api-machinery] AggregatedDiscovery should support aggregated discovery interface"
kubernetes: ">=1.30"
steps:
  - kubectl: api-resources --output=name -v=6
    that: stderr.contains('/apis?') && !stderr.contains('/apis/apps/v1')
    save: {found: "stdout.split('\\n')"}
  - use: fixtures/complete.yaml
