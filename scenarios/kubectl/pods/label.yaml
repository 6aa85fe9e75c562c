title: kubectl adds a label to a running pod, selects by it, and removes it
upstream: "[sig-cli] Kubectl client Kubectl label should update the label on a resource"
steps:
  - create: ../../fixtures/pod.yaml
  - {expect: pod/solo, ready: true}
  - kubectl: label pod/solo team=red
  - kubectl: get pods --selector=team=red --output=name
    contains: pod/solo
  - kubectl: label pod/solo team-
  - kubectl: get pods --selector=team --output=name
    that: stdout == ''
