{{- if and .Values.server.enabled (has "sso" .Values.server.authModes) }}
{{- $sso := include "tiphys.configKey" (list . "sso") | fromJson }}
{{- $secrets := list "sso" (dig "clientId" "name" "" $sso) (dig "clientSecret" "name" "" $sso) | compact | uniq }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: argo-server-sign-on
  namespace: {{ quote .Release.Namespace }}
rules:
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: {{ toJson $secrets }}
    verbs: [get]
  # For the key of the sessions. Kubernetes cannot limit this verb by name.
  - apiGroups: ['']
    resources: [secrets]
    verbs: [create]
  # Users act as this namespace's accounts.
  - apiGroups: ['']
    resources: [serviceaccounts]
    verbs: [list]
  - apiGroups: ['']
    resources: [serviceaccounts/token]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: argo-server-sign-on
  namespace: {{ quote .Release.Namespace }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: argo-server-sign-on }
subjects:
  - { kind: ServiceAccount, name: argo-server, namespace: {{ quote .Release.Namespace }} }
{{- end }}
