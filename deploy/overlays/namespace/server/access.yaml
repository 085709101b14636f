# Generated from chart/templates/server/access.yaml by `npm run generate`.
# What a caller needs for the whole API, but for the Secrets of an artifact store.
# Bind it to users, or for --auth-mode=server to the server's account.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: argo-api-user
  namespace: "argo"
rules:
  - apiGroups: [argoproj.io]
    resources: [workflows]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [argoproj.io]
    resources: [workflowtemplates]
    verbs: [get, list, create, update, delete]
  - apiGroups: [argoproj.io]
    resources: [workfloweventbindings]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [cronworkflows]
    verbs: [get, list, create, update, patch, delete]
  - apiGroups: [argoproj.io]
    resources: [eventsources, sensors]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: ['']
    resources: [pods, events]
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [artifact-repositories]
    verbs: [get]
---
# A faulty WorkflowEventBinding is reported by an Event on it.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: argo-server-events
  namespace: "argo"
rules:
  - apiGroups: ['']
    resources: [events]
    verbs: [create]
---
# Lets the server act as a namespace's service accounts, for webhooks and for those who have signed on.
# It is bound nowhere. Bind it to the server's account in each namespace that wants either.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: argo-server-delegate
  namespace: "argo"
rules:
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [argo-workflows-webhook-clients]
    verbs: [get]
  - apiGroups: ['']
    resources: [serviceaccounts]
    verbs: [list]
  - apiGroups: ['']
    resources: [serviceaccounts/token]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: argo-server-events
  namespace: argo
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: argo-server-events }
subjects:
  - { kind: ServiceAccount, name: argo-server, namespace: "argo" }
