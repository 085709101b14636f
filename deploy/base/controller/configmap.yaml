# Generated from chart/templates/configmap.yaml by `pnpm --filter @tiphys/deploy generate`.
apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
  namespace: "argo"
