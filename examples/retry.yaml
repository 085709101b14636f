# Fails on purpose. A retry keeps the step that succeeded, and the exit handler runs after each run.
#   tiphys run examples/retry.yaml
#   tiphys retry NAME -p healthy=true --dry-run
#   tiphys retry NAME -p healthy=true
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: retry-
spec:
  entrypoint: deploy
  onExit: report
  arguments:
    parameters:
      - { name: healthy, value: 'false', enum: ['true', 'false'] }
  templates:
    - name: deploy
      steps:
        - - { name: roll-out, template: roll-out }
        - - { name: check, template: check }

    - name: roll-out
      container:
        image: busybox
        command: [echo, rolled out]

    - name: check
      retryStrategy:
        limit: 1
        backoff: { duration: 1s }
      container:
        image: busybox
        command: [test, '{{workflow.parameters.healthy}}', '=', 'true']

    - name: report
      container:
        image: busybox
        command: [echo, '{{workflow.name}} ended as {{workflow.status}}']
