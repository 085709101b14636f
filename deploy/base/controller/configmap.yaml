# Generated from chart/templates/configmap.yaml by `npm run generate`.
apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
  namespace: "argo"
