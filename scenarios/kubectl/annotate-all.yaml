title: annotate takes a name or --all, and a minus after a key removes it
steps:
  - create: {apiVersion: v1, kind: Secret, metadata: {name: "${{ item }}"}}
    each: [one, two]
  - kubectl: annotate --overwrite secrets note=hello
    exit: 1
    contains: no name was specified
  - kubectl: annotate secrets --all note=hello
  - kubectl: annotate secret one note-
  - {get: secret/one, match: {metadata: {annotations: null}}}
  - {get: secret/two, match: {metadata: {annotations: {note: hello}}}}
