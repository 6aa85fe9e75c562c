title: Every built-in group version names itself and lists its resources
upstream: "[sig-api-machinery] Discovery should locate the groupVersion and a resource within each APIGroup"
steps:
  - request: GET /api/v1
    match: {groupVersion: v1, resources: [{name: namespaces}]}
  - use: fixtures/built-in.yaml
  - each: ${{ built_in }}
    request: GET /apis/${{ item.group }}/${{ item.version }}
    match: {groupVersion: "${{ item.group }}/${{ item.version }}", resources: [{name: "${{ item.resource }}"}]}
