{{- if .Values.server.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: argo-server
  namespace: {{ quote .Release.Namespace }}
  {{- with .Values.server.serviceAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ .Values.server.serviceType }}
  selector: { app: argo-server }
  ports:
    - { name: web, port: 2746, targetPort: web }
{{- end }}
