apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
