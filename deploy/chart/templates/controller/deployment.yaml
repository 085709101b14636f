{{- if .Values.controller.enabled }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: workflow-controller
  namespace: {{ quote .Release.Namespace }}
spec:
  replicas: {{ .Values.controller.replicas }}
  revisionHistoryLimit: 2
  selector:
    matchLabels: { app: workflow-controller }
  template:
    metadata:
      {{- include "tiphys.podLabels" (list .Values.controller "workflow-controller") | nindent 6 }}
      {{- with include "tiphys.podAnnotations" (list . .Values.controller) }}{{ nindent 6 . }}{{ end }}
    spec:
      serviceAccountName: workflow-controller
      {{- include "tiphys.podSpec" (list . .Values.controller) | nindent 6 }}
      containers:
        - name: workflow-controller
          {{- include "tiphys.controllerContainer" (list .) | nindent 10 }}
          ports:
            - { name: health, containerPort: 6060 }
            - { name: metrics, containerPort: 9090 }
          # Not /readyz, which fails for as long as the API server is down.
          startupProbe:
            httpGet: { path: /healthz, port: health }
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: { path: /readyz, port: health }
            timeoutSeconds: 10
          livenessProbe:
            httpGet: { path: /healthz, port: health }
            periodSeconds: 20
            timeoutSeconds: 15
{{- end }}
