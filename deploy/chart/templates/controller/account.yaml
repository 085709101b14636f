{{- if .Values.controller.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: workflow-controller
  namespace: {{ quote .Release.Namespace }}
  {{- with .Values.controller.serviceAccountAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
---
# What the controller needs in its own namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: workflow-controller
  namespace: {{ quote .Release.Namespace }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  # The configuration and plugins are read, and memoized results, logs of superseded attempts and notifications are written.
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [get, list, watch, create, patch, delete]
  # Credentials of the database and of webhooks are read, and under workflowRestrictions the key for seals is written.
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, create]
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [workflow-controller-seal]
    verbs: [patch]
  - apiGroups: ['']
    resources: [events]
    verbs: [create]
  # For --uninstall.
  - apiGroups: [apps]
    resources: [deployments/scale]
    resourceNames: [workflow-controller]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: workflow-controller
  namespace: {{ quote .Release.Namespace }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: workflow-controller }
subjects:
  - { kind: ServiceAccount, name: workflow-controller, namespace: {{ quote .Release.Namespace }} }
{{- end }}
