{{- define "tiphys.uninstallJob" -}}
backoffLimit: 2
template:
  spec:
    restartPolicy: Never
    serviceAccountName: workflow-controller
    {{- include "tiphys.podSpec" (list . .Values.controller) | nindent 4 }}
    containers:
      - name: uninstall
        {{- include "tiphys.controllerContainer" (list . "--uninstall") | nindent 8 }}
{{- end }}

{{- if and .Values.controller.enabled (eq .Values.controller.uninstaller "hook") }}
apiVersion: batch/v1
kind: Job
metadata:
  name: tiphys-uninstall
  namespace: {{ quote .Release.Namespace }}
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  {{- include "tiphys.uninstallJob" . | nindent 2 }}
{{- else if .Values.controller.enabled }}
# It never runs by itself. Before deleting the installation, stop the controller and remove its finalizers with
#   kubectl create job uninstall --from=cronjob/tiphys-uninstall
apiVersion: batch/v1
kind: CronJob
metadata:
  name: tiphys-uninstall
  namespace: {{ quote .Release.Namespace }}
spec:
  suspend: true
  schedule: 0 0 31 2 *
  jobTemplate:
    spec:
      {{- include "tiphys.uninstallJob" . | nindent 6 }}
{{- end }}
