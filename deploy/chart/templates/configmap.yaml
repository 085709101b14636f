{{- if .Values.createConfigMap }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
  namespace: {{ quote .Release.Namespace }}
{{- with .Values.config }}
data:
  {{- range $key, $value := . }}
  {{- if kindIs "string" $value }}
  {{ $key }}: {{ toJson $value }}
  {{- else }}
  {{ $key }}: |
    {{- toPrettyJson $value | nindent 4 }}
  {{- end }}
  {{- end }}
{{- end }}
{{- end }}
