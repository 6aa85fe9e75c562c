title: get --watch prints the list and then each change, and --watch-only just the changes
steps:
  - create: ../fixtures/settings.yaml
  - script: |
      watch() { exec kubectl get configmaps --field-selector metadata.name=settings -o 'jsonpath={.data.colour}{"\n"}' "$@"; }
      exec 3< <(watch --watch)
      exec 4< <(watch --watch-only -v=6 2>&1)
      read -r listed <&3
      while read -r line <&4 && [[ $line != *watch=true* ]]; do echo "$line" >&2; done
      kubectl patch configmap settings -p '{"data": {"colour": "green"}}' >&2
      read -r changed <&3
      while read -r only <&4 && [[ $only == *' '* ]]; do :; done
      echo "$listed $changed $only"
    that: stdout == 'blue green green\n' && !stderr.matches('(?m)^blue$')
