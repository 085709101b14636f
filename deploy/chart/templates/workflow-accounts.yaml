{{- $name := quote .Values.workflows.serviceAccount }}
{{- range $namespace := .Values.workflows.namespaces }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote $namespace }}
  annotations: {{ toJson $.Values.workflows.serviceAccountAnnotations }}
{{- with $.Values.images.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ quote $namespace }}
rules:
  # The executor's, for large outputs and progress.
  - { apiGroups: [argoproj.io], resources: [workflowtaskresults], verbs: [create, patch] }
  # The agent's.
  - { apiGroups: [argoproj.io], resources: [workflowtasksets], verbs: [list, watch] }
  - { apiGroups: [argoproj.io], resources: [workflowtasksets/status], verbs: [patch] }
  {{- range $.Values.workflows.extraRules }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ quote $namespace }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }} }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote $namespace }} }
{{- end }}
