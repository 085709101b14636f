{{/* Takes the list of the images' values and an app's name. */}}
{{- define "tiphys.image" -}}
{{- $images := first . }}
{{- $tag := kindIs "string" $images.tag | ternary $images.tag (toJson $images.tag) }}
{{- get $images (last .) | default (printf "%s/%s:%s" $images.repository (last .) $tag | trimSuffix ":") }}
{{- end }}

{{/* The flags that narrow a service to one namespace, as a JSON list. */}}
{{- define "tiphys.scopeFlags" -}}
{{- $flags := list }}
{{- if .Values.namespaced }}{{ $flags = append $flags "--namespaced" }}{{ end }}
{{- with .Values.managedNamespace }}
{{- if not $.Values.namespaced }}{{ fail "managedNamespace needs namespaced: true" }}{{ end }}
{{- $flags = append $flags (print "--managed-namespace=" .) }}
{{- end }}
{{- toJson $flags }}
{{- end }}

{{/* One key of `config` as a JSON map, also if it was given as YAML text. Takes the list of the root and the key. */}}
{{- define "tiphys.configKey" -}}
{{- $value := get (first .).Values.config (last .) | default dict }}
{{- if kindIs "string" $value }}{{ $value = fromYaml $value }}{{ end }}
{{- toJson $value }}
{{- end }}

{{/* Takes the list of a service's values and its name, by which its pods are selected. */}}
{{- define "tiphys.podLabels" -}}
{{- toYaml (dict "labels" (merge (dict "app" (last .)) (first .).podLabels)) }}
{{- end }}

{{/* Keeps the cluster-wide objects of two instances apart. */}}
{{- define "tiphys.suffix" -}}
{{- if and .Values.config.instanceID (not .Values.namespaced) }}-{{ .Values.config.instanceID }}{{ end }}
{{- end }}

{{/* The head of a role over the namespaces that are served. Takes the list of the root and a name. */}}
{{- define "tiphys.role" -}}
{{- $root := first . -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ ternary "Role" "ClusterRole" $root.Values.namespaced }}
metadata:
  name: {{ last . }}{{ include "tiphys.suffix" $root }}
  {{- if $root.Values.namespaced }}
  namespace: {{ $root.Values.managedNamespace | default $root.Release.Namespace | quote }}
  {{- end }}
{{- end }}

{{/* Binds such a role. Takes the list of the root, the role's name and a service account's. */}}
{{- define "tiphys.binding" -}}
{{- $root := first . }}
{{- $role := include "tiphys.role" (initial .) | fromYaml -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role.kind }}Binding
metadata:
  {{- toYaml $role.metadata | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $role.kind }}, name: {{ $role.metadata.name }} }
subjects:
  - { kind: ServiceAccount, name: {{ last . }}, namespace: {{ quote $root.Release.Namespace }} }
{{- end }}

{{/* Takes the list of the root and a service's values. An edit of these two keys needs new pods. */}}
{{- define "tiphys.podAnnotations" -}}
{{- $annotations := deepCopy (last .).podAnnotations }}
{{- with pick (first .).Values.config "instanceID" "namespace" }}
{{- $_ := set $annotations "checksum/scope" (toJson . | sha256sum) }}
{{- end }}
{{- with $annotations }}{{ toYaml (dict "annotations" .) }}{{ end }}
{{- end }}

{{/* The fields that all our pods have. Takes the list of the root and a service's values. */}}
{{- define "tiphys.podSpec" -}}
{{- $security := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") }}
{{- /* A Service named argo would set ARGO_PORT. */}}
{{- $spec := dict "securityContext" $security "enableServiceLinks" false }}
{{- range (first .).Values.images.pullSecrets }}
{{- $_ := set $spec "imagePullSecrets" (append ($spec.imagePullSecrets | default list) (dict "name" .)) }}
{{- end }}
{{- mergeOverwrite $spec (last .).podSpec | toYaml }}
{{- end }}

{{/* The fields that all our containers have. Takes a service's values. */}}
{{- define "tiphys.container" -}}
resources:
  {{- toYaml .resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- with .volumeMounts }}
volumeMounts:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* The controller's container, less its ports and probes. Takes the list of the root and any first flags. */}}
{{- define "tiphys.controllerContainer" -}}
{{- $root := first . }}
{{- $images := $root.Values.images -}}
image: {{ include "tiphys.image" (list $images "controller") }}
args: {{ concat (rest .) (include "tiphys.scopeFlags" $root | fromJsonArray) $root.Values.controller.extraArgs | default list | toJson }}
env:
  - name: ARGO_EXECUTOR_IMAGE
    value: {{ include "tiphys.image" (list $images "executor") }}
  - name: ARGO_AGENT_IMAGE
    value: {{ include "tiphys.image" (list $images "agent") }}
  {{- with $root.Values.controller.extraEnv }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{ include "tiphys.container" $root.Values.controller }}
{{- end }}
