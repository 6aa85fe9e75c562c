title: A selector tests labels for equality, membership and presence, and its negations match a missing label
steps:
  - create:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: front, labels: {set: a, tier: front}}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: back, labels: {set: a, tier: back}}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: none, labels: {set: a}}}
  - get: configmaps
    selector: set=a,${{ item.selector }}
    that: objects.map(it, it.metadata.name).sort() == item.picks
    each:
      - {selector: tier=front, picks: [front]}
      - {selector: tier!=front, picks: [back, none]}
      - {selector: "tier in (front, back)", picks: [back, front]}
      - {selector: tier notin (back), picks: [front, none]}
      - {selector: tier, picks: [back, front]}
      - {selector: "!tier", picks: [none]}
