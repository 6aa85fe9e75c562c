title: auth can-i posts a SelfSubjectAccessReview and exits 1 for no, and --list posts a rules review
steps:
  - kubectl: auth can-i create deployments -v=6
    as: bob
    exit: 1
    that: stdout.startsWith('no') && stderr.findAll('/\\w+reviews') == ['/selfsubjectaccessreviews']
  - apply: [../fixtures/deployer.yaml, ../fixtures/bob-deploys.yaml]
  - kubectl: auth can-i create deployments
    as: bob
    that: stdout == 'yes\n'
  - kubectl: auth can-i --list -v=6
    as: bob
    that:
      - stdout.matches('deployments.apps .*\\[create patch\\]')
      - stderr.findAll('/\\w+reviews') == ['/selfsubjectrulesreviews']
