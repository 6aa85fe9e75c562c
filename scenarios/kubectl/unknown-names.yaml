title: kubectl refuses a misspelt command, a kind in lower case and an API version that was removed
steps:
  - kubectl: crate
    exit: 1
    contains: unknown command "crate"
  # With validation on, kubectl would fetch all of OpenAPI v2 to look for these kinds.
  - script: |
      kubectl create --validate=false --dry-run=server -f - <<END
      {"apiVersion": "extensions/v1beta1", "kind": "Ingress", "metadata": {"name": "web"}}
      {"apiVersion": "policy/v1beta1", "kind": "PodDisruptionBudget", "metadata": {"name": "web"}}
      {"apiVersion": "v1", "kind": "pod", "metadata": {"name": "web"}}
      END
    exit: 1
    contains:
      - no matches for kind "Ingress" in version "extensions/v1beta1"
      - no matches for kind "PodDisruptionBudget" in version "policy/v1beta1"
      - no kind "pod" is registered
