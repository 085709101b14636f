namespace: argo

resources:
  - rbac.yaml
  - configmap.yaml
  - deployment.yaml
