# Runs a suite in four shards on the cluster that it is applied to. docs/ci.md has the image and the merge.
apiVersion: v1
kind: Namespace
metadata:
  name: kubetrial
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: kubetrial
  namespace: kubetrial
---
# Each scenario makes a namespace, whose name no binding can know, so these rights hold in every namespace.
# Use a cluster that is meant for tests, and add a rule for each other resource that your scenarios touch.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubetrial
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubetrial
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubetrial}
subjects: [{kind: ServiceAccount, name: kubetrial, namespace: kubetrial}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubetrial-admin
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin}
subjects: [{kind: ServiceAccount, name: kubetrial, namespace: kubetrial}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: kubetrial
  namespace: kubetrial
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A shard that fails is not run again, and does not end the others.
  backoffLimitPerIndex: 0
  activeDeadlineSeconds: 3600
  template:
    spec:
      serviceAccountName: kubetrial
      restartPolicy: Never
      # Time to clean up after SIGTERM.
      terminationGracePeriodSeconds: 120
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: kubetrial
          image: example.com/my-suite:1
          workingDir: /suite
          command: [kubetrial, run, --on=current, "--shard=$(SHARD)+1/4", --report=json=/dev/stdout]
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
            - {name: CI, value: "true"}
            - {name: KUBETRIAL_CACHE, value: /tmp/cache}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
