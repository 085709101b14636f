{{- if .Values.server.enabled }}
# What a caller needs for the whole API, but for the Secrets of an artifact store.
# Bind it to users, or for --auth-mode=server to the server's account.
{{ include "tiphys.role" (list . "argo-api-user") }}
rules:
  - apiGroups: [argoproj.io]
    resources: [workflows]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [argoproj.io]
    resources: [workflowtemplates{{ if not .Values.namespaced }}, clusterworkflowtemplates{{ end }}]
    verbs: [get, list, create, update, delete]
  - apiGroups: [argoproj.io]
    resources: [workfloweventbindings]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [cronworkflows]
    verbs: [get, list, create, update, patch, delete]
  - apiGroups: [argoproj.io]
    resources: [eventsources, sensors]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: ['']
    resources: [pods, events]
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [artifact-repositories]
    verbs: [get]
{{- if or (has "server" .Values.server.authModes) (has "hybrid" .Values.server.authModes) }}
---
{{ include "tiphys.binding" (list . "argo-api-user" "argo-server") }}
{{- end }}
---
# A faulty WorkflowEventBinding is reported by an Event on it.
{{ include "tiphys.role" (list . "argo-server-events") }}
rules:
  - apiGroups: ['']
    resources: [events]
    verbs: [create]
---
{{ include "tiphys.binding" (list . "argo-server-events" "argo-server") }}
---
# Lets the server act as a namespace's service accounts, for webhooks and for those who have signed on.
# It is bound nowhere. Bind it to the server's account in each namespace that wants either.
{{ include "tiphys.role" (list . "argo-server-delegate") }}
rules:
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [argo-workflows-webhook-clients]
    verbs: [get]
  - apiGroups: ['']
    resources: [serviceaccounts]
    verbs: [list]
  - apiGroups: ['']
    resources: [serviceaccounts/token]
    verbs: [create]
{{- end }}
