apiVersion: v1
kind: Namespace
metadata:
  name: argo
  labels:
    # Workflows may run here too, so it is kept, and has no Pod Security level of our choosing.
    workflows.argoproj.io/keep-on-uninstall: 'true'
