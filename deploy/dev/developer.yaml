# Whose token `tiphys env` gives as ARGO_TOKEN.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: developer
  namespace: argo
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: tiphys-developer
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin }
subjects:
  - { kind: ServiceAccount, name: developer, namespace: argo }
