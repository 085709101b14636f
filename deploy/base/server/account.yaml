# Generated from chart/templates/server/account.yaml by `npm run generate`.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: argo-server
  namespace: "argo"
---
# All that the server needs for itself: every call is made with the caller's token.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: argo-server
  namespace: "argo"
rules:
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [workflow-controller-configmap]
    verbs: [get, list, watch]
  # The shared artifact repositories, and the logs of superseded attempts.
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [get]
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: ["argo-server-tls","argo-postgres-config","argo-mysql-config"]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: argo-server
  namespace: "argo"
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: argo-server }
subjects:
  - { kind: ServiceAccount, name: argo-server, namespace: "argo" }
