# What Argo's examples expect of the namespace `default` and of its service account.
apiVersion: v1
kind: Secret
metadata:
  name: my-minio-cred
  namespace: default
stringData: { accesskey: admin, secretkey: password }
---
apiVersion: v1
kind: Service
metadata:
  name: minio
  namespace: default
spec:
  type: ExternalName
  externalName: minio.argo.svc.cluster.local
---
# It names no default key, so only a workflow that asks for `my-key` uses it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: artifact-repositories
  namespace: default
data:
  my-key: |
    archiveLogs: true
    s3:
      endpoint: minio.argo.svc.cluster.local:9000
      insecure: true
      bucket: my-bucket
      accessKeySecret: { name: my-minio-cred, key: accesskey }
      secretKeySecret: { name: my-minio-cred, key: secretkey }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tiphys-examples
rules:
  - apiGroups: [argoproj.io]
    resources: [workflowtaskresults]
    verbs: [create, patch]
  - apiGroups: [argoproj.io]
    resources: [workflowtasksets, workflowartifactgctasks]
    verbs: [get, list, watch]
  - apiGroups: [argoproj.io]
    resources: [workflowtasksets/status, workflowartifactgctasks/status]
    verbs: [patch]
  # The objects that resource templates make.
  - apiGroups: [argoproj.io]
    resources: [workflows, cronworkflows]
    verbs: &manage [get, list, watch, create, update, patch, delete]
  - apiGroups: ['']
    resources: [pods, configmaps, services]
    verbs: *manage
  - apiGroups: [batch]
    resources: [jobs]
    verbs: *manage
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: *manage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tiphys-examples
  namespace: default
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tiphys-examples }
subjects:
  - { kind: ServiceAccount, name: default, namespace: default }
