{{- if and .Values.server.enabled .Values.server.ingress.enabled }}
{{- with .Values.server.ingress }}
{{- if not .hosts }}{{ fail "server.ingress needs hosts" }}{{ end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: argo-server
  namespace: {{ quote $.Release.Namespace }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { secretName: {{ quote .tlsSecret }}, hosts: {{ toJson .hosts }} }
  {{- end }}
  rules:
    {{- range .hosts }}
    - host: {{ quote . }}
      http:
        paths:
          - path: {{ quote $.Values.server.baseHref }}
            pathType: Prefix
            backend:
              service: { name: argo-server, port: { name: web } }
    {{- end }}
{{- end }}
{{- end }}
