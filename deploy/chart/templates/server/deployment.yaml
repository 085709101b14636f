{{- if .Values.server.enabled }}
{{- $scheme := ternary "HTTPS" "HTTP" .Values.server.secure }}
{{- $flags := include "tiphys.scopeFlags" . | fromJsonArray }}
{{- if not .Values.server.secure }}{{ $flags = append $flags "--secure=false" }}{{ end }}
{{- if ne .Values.server.baseHref "/" }}{{ $flags = append $flags (print "--base-href=" .Values.server.baseHref) }}{{ end }}
{{- range .Values.server.authModes }}{{ $flags = append $flags (print "--auth-mode=" .) }}{{ end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argo-server
  namespace: {{ quote .Release.Namespace }}
spec:
  replicas: {{ .Values.server.replicas }}
  revisionHistoryLimit: 2
  selector:
    matchLabels: { app: argo-server }
  template:
    metadata:
      {{- include "tiphys.podLabels" (list .Values.server "argo-server") | nindent 6 }}
      {{- with include "tiphys.podAnnotations" (list . .Values.server) }}{{ nindent 6 . }}{{ end }}
    spec:
      serviceAccountName: argo-server
      {{- include "tiphys.podSpec" (list . .Values.server) | nindent 6 }}
      containers:
        - name: argo-server
          image: {{ include "tiphys.image" (list .Values.images "server") }}
          args: {{ concat $flags .Values.server.extraArgs | default list | toJson }}
          env:
            # Under many watches the young generation alone would grow to about 100 MB.
            - { name: NODE_OPTIONS, value: --max-semi-space-size=2 }
            # Their buffers would also leave 60 MB of holes in glibc's heap.
            - { name: MALLOC_MMAP_THRESHOLD_, value: '16384' }
            {{- with .Values.server.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- include "tiphys.container" .Values.server | nindent 10 }}
          ports:
            - { name: web, containerPort: 2746 }
          startupProbe:
            httpGet: { path: /readyz, port: web, scheme: {{ $scheme }} }
            periodSeconds: 1
            timeoutSeconds: 5
            # The port opens once Kubernetes has answered, and a restart would not make it answer sooner.
            failureThreshold: 86400
          readinessProbe:
            httpGet: { path: /readyz, port: web, scheme: {{ $scheme }} }
            timeoutSeconds: 10
          livenessProbe:
            httpGet: { path: /healthz, port: web, scheme: {{ $scheme }} }
            periodSeconds: 20
            timeoutSeconds: 15
          lifecycle:
            # Calls keep arriving until every node has heard that this pod is going.
            preStop:
              sleep: { seconds: 3 }
{{- end }}
