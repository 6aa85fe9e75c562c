title: Access reviews of a ServiceAccount give the answers that its own requests get
upstream: "[sig-auth] SubjectReview should support SubjectReview API operations"
steps:
  - create:
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: Role
        metadata: {name: reader}
        rules: [{apiGroups: [""], resources: [configmaps], verbs: [list]}]
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: robot-reads}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
        subjects: [{kind: ServiceAccount, name: robot}]
  - {get: configmaps, as: serviceaccount/robot, that: size(objects) > 0}
  - {get: secrets, as: serviceaccount/robot, fails: Forbidden}
  - each:
      - {review: subjectaccessreviews, resource: configmaps, allowed: true}
      - {review: subjectaccessreviews, resource: secrets, allowed: false}
      - {review: "namespaces/${{ namespace }}/localsubjectaccessreviews", resource: configmaps, allowed: true}
      - {review: "namespaces/${{ namespace }}/localsubjectaccessreviews", resource: secrets, allowed: false}
    request: POST /apis/authorization.k8s.io/v1/${{ item.review }}
    body:
      spec:
        user: system:serviceaccount:${{ namespace }}:robot
        resourceAttributes: {verb: list, resource: "${{ item.resource }}", namespace: "${{ namespace }}"}
    match: {status: {allowed: "${{ item.allowed }}"}}
