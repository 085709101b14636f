{{- if .Values.server.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: argo-server
  namespace: {{ quote .Release.Namespace }}
  {{- with .Values.server.serviceAccountAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
---
# All that the server needs for itself: every call is made with the caller's token.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: argo-server
  namespace: {{ quote .Release.Namespace }}
rules:
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [workflow-controller-configmap]
    verbs: [get, list, watch]
  # The shared artifact repositories, and the logs of superseded attempts.
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [get]
  {{- with .Values.server.secrets }}
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: {{ toJson . }}
    verbs: [get]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: argo-server
  namespace: {{ quote .Release.Namespace }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: argo-server }
subjects:
  - { kind: ServiceAccount, name: argo-server, namespace: {{ quote .Release.Namespace }} }
{{- end }}
