apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: members.team.example.com
spec:
  group: team.example.com
  scope: Namespaced
  names: {plural: members, kind: Member}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [role]
              properties:
                role: {type: string}
