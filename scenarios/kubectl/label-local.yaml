title: label --local prints the changed file and asks no server
steps:
  - kubectl: label --local -f ../fixtures/settings.yaml team=shop -o yaml -v=6
    that:
      - "fromYaml(stdout).metadata.labels == {'team': 'shop'}"
      - stderr.contains('Config loaded') && !stderr.contains('https://')
