# Objects that Kubernetes 1.29 to 1.34 answer differently. docs/compare.md lists what must be found in them.
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: PriorityLevelConfiguration
metadata: {name: batch}
spec: {type: Limited, limited: {limitResponse: {type: Reject}}}
---
apiVersion: v1
kind: Pod
metadata: {name: odd-variable, namespace: shop}
spec:
  containers: [{name: a, image: a, env: [{name: 1st@name, value: a}]}]
---
apiVersion: v1
kind: Pod
metadata:
  name: armoured
  annotations: {container.apparmor.security.beta.kubernetes.io/a: runtime/default}
spec:
  serviceAccountName: runner
  containers: [{name: a, image: a}]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runner
  annotations: {kubernetes.io/enforce-mountable-secrets: "false"}
---
apiVersion: v1
kind: Pod
metadata: {name: sleeper}
spec:
  containers: [{name: a, image: a, lifecycle: {preStop: {sleep: {seconds: 5}}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-sleeper}
spec:
  containers: [{name: a, image: a, lifecycle: {preStop: {sleep: {seconds: 0}}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: searcher}
spec:
  dnsConfig: {searches: [_tcp.example.com]}
  containers: [{name: a, image: a}]
---
apiVersion: v1
kind: Endpoints
metadata: {name: by-hand}
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None, sessionAffinity: ClientIP}
---
apiVersion: v1
kind: Service
metadata: {name: near}
spec: {ports: [{port: 80}], trafficDistribution: PreferClose}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: a, image: a}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: a, image: a}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 0 3 * * *
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: anything}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations: [{expression: "true"}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: accelerators}
spec: {}
---
apiVersion: example.com/v1
kind: Gadget
metadata: {name: before-its-definition}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: gadgets, kind: Gadget}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: not_a_name, labels: {a b: c, d e: f, g: h i}}
