title: kubectl tells the API versions, where the control plane runs, and both programs' versions
upstream:
  - "[sig-cli] Kubectl client Kubectl api-versions should check if v1 is in available api versions"
  - "[sig-cli] Kubectl client Kubectl cluster-info should check if Kubernetes control plane services is included in cluster-info"
  - "[sig-cli] Kubectl client Kubectl version should check is all data is printed"
steps:
  - kubectl: api-versions
    that: "'v1' in stdout.split('\\n')"
  - kubectl: cluster-info
    that: stdout.matches('Kubernetes control plane.* is running at .*http')
  - kubectl: version --output=json
    that:
      - fromJson(stdout).serverVersion.gitVersion.contains(cluster.version)
      - >-
        ['clientVersion', 'serverVersion'].all(side,
          ['major', 'minor', 'gitVersion', 'gitCommit', 'goVersion', 'platform'].all(field, fromJson(stdout)[side][field] != ''))
