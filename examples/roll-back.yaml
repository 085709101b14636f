# A task that runs only if another has failed.
#   tiphys run examples/roll-back.yaml -p healthy=false
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: roll-back-
spec:
  entrypoint: release
  arguments:
    parameters:
      - { name: healthy, value: 'true', enum: ['true', 'false'] }
  templates:
    - name: release
      dag:
        tasks:
          - { name: deploy, template: deploy }
          - { name: check, depends: deploy, template: check }
          - { name: roll-back, depends: check.Failed, template: roll-back }

    - name: deploy
      container:
        image: busybox
        command: [echo, deployed]

    - name: check
      container:
        image: busybox
        command: [test, '{{workflow.parameters.healthy}}', '=', 'true']

    - name: roll-back
      container:
        image: busybox
        command: [echo, rolled back]
