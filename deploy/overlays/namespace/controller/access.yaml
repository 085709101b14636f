# Generated from chart/templates/controller/access.yaml by `npm run generate`.
# What the controller needs where workflows run.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: workflow-controller-workflows
  namespace: "argo"
rules:
  - apiGroups: [argoproj.io]
    resources: [workflows]
    verbs: [get, list, watch, create, update, patch, delete]
  # Some clusters ask for this before an object may name a workflow as its owner.
  - apiGroups: [argoproj.io]
    resources: [workflows/finalizers, cronworkflows/finalizers]
    verbs: [update]
  - apiGroups: [argoproj.io]
    resources: [cronworkflows]
    verbs: [get, list, watch, update]
  - apiGroups: [argoproj.io]
    resources: [workflowtemplates]
    verbs: [get, list, watch]
  - apiGroups: [argoproj.io]
    resources: [workflowtasksets]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [argoproj.io]
    resources: [workflowtasksets/status]
    verbs: [patch]
  - apiGroups: [argoproj.io]
    resources: [workflowtaskresults]
    verbs: [get, list, watch, delete, deletecollection]
  - apiGroups: ['']
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  # The end of a pod's log is kept when a retry takes its name.
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  # Parameters, locks and plugins are read from ConfigMaps; scripts, the launcher and memoized results are written.
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [get, list, watch, create, update, patch]
  # Pull secrets are read for entrypoint look-ups; plugin call tokens are written.
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, create]
  - apiGroups: ['']
    resources: [serviceaccounts]
    verbs: [get]
  - apiGroups: ['']
    resources: [persistentvolumeclaims]
    verbs: [get, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, create, delete]
  - apiGroups: ['']
    resources: [events]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: workflow-controller-workflows
  namespace: argo
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: workflow-controller-workflows }
subjects:
  - { kind: ServiceAccount, name: workflow-controller, namespace: "argo" }
