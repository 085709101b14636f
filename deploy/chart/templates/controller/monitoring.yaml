{{- if and .Values.controller.enabled .Values.controller.serviceMonitor.enabled }}
{{- $metrics := include "tiphys.configKey" (list . "metricsConfig") | fromJson }}
apiVersion: v1
kind: Service
metadata:
  name: workflow-controller-metrics
  namespace: {{ quote .Release.Namespace }}
  labels: { app: workflow-controller }
spec:
  clusterIP: None
  # A controller that cannot reach Kubernetes is not ready, and its metrics then matter most.
  publishNotReadyAddresses: true
  selector: { app: workflow-controller }
  ports:
    - { name: metrics, port: {{ $metrics.port | default 9090 }} }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: workflow-controller
  namespace: {{ quote .Release.Namespace }}
  labels: {{ toJson .Values.controller.serviceMonitor.labels }}
spec:
  selector:
    matchLabels: { app: workflow-controller }
  endpoints:
    - port: metrics
      path: {{ $metrics.path | default "/metrics" | quote }}
      # The label `namespace` must stay the workflow's.
      honorLabels: true
      {{- if dig "secure" true $metrics }}
      scheme: https
      # The certificate is self-signed, and new with each start.
      tlsConfig: { insecureSkipVerify: true }
      {{- end }}
{{- end }}
{{- if .Values.controller.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: tiphys-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels: {{ toJson .Values.controller.dashboard.labels }}
data:
  tiphys.json: {{ .Files.Get "files/dashboard.json" | toJson }}
{{- end }}
