{{- if and .Values.server.enabled .Values.server.httpRoute.enabled }}
{{- with .Values.server.httpRoute }}
{{- if not .parentRefs }}{{ fail "server.httpRoute needs parentRefs, which name its Gateway" }}{{ end }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: argo-server
  namespace: {{ quote $.Release.Namespace }}
  annotations: {{ toJson .annotations }}
spec:
  parentRefs: {{ toJson .parentRefs }}
  hostnames: {{ toJson .hosts }}
  rules:
    - matches:
        - path: { type: PathPrefix, value: {{ quote $.Values.server.baseHref }} }
      backendRefs:
        - { name: argo-server, port: 2746 }
{{- end }}
{{- end }}
