title: get --raw prints the server's answer as it came, managedFields and all
steps:
  - create: ../fixtures/settings.yaml
    save: {stored: object}
  # A script, since with --raw a kubectl step runs alone.
  - script: kubectl get --raw "/api/v1/namespaces/$NAMESPACE/configmaps/settings"
    that: fromJson(stdout) == stored && has(stored.metadata.managedFields)
