namespace: argo

resources:
  - rbac.yaml
  - deployment.yaml
  - service.yaml
