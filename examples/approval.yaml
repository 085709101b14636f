# Waits for a person, and deploys under a lock, so that two runs never deploy at once.
#   tiphys run examples/approval.yaml
#   argo resume @latest
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: approval-
spec:
  entrypoint: release
  templates:
    - name: release
      steps:
        - - { name: approve, template: approve }
        - - { name: deploy, template: deploy }

    - name: approve
      suspend: {}

    - name: deploy
      synchronization:
        mutexes: [{ name: production }]
      container:
        image: busybox
        command: [echo, deployed]
