title: The Bash completion asks kubectl, which asks the cluster for names
steps:
  - create: ../fixtures/settings.yaml
  - kubectl: completion bash
    contains: [__start_kubectl(), __complete]
  - kubectl: __complete get configmap sett
    that: stdout.startsWith('settings\n')
