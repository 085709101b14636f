{{- range $name, $service := dict "workflow-controller" .Values.controller "argo-server" .Values.server }}
{{- if and $service.enabled $service.disruptionBudget }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
spec:
  selector:
    matchLabels: { app: {{ $name }} }
  {{- toYaml $service.disruptionBudget | nindent 2 }}
{{- end }}
{{- end }}
