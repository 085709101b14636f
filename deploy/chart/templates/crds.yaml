{{- if .Values.installCRDs }}
{{- range $path, $_ := .Files.Glob "files/crds/*workflow*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
---
{{ toYaml $crd }}
{{- end }}
{{- range $path, $_ := .Files.Glob "files/crds/field-policy*.yaml" }}
---
{{ $.Files.Get $path }}
{{- end }}
{{- end }}
