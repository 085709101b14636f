# One step for each day of a range, two at a time.
#   tiphys run examples/backfill.yaml -p last=4
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: backfill-
spec:
  entrypoint: backfill
  arguments:
    parameters:
      - { name: month, value: 2031-07 }
      - { name: last, value: 3 }
  templates:
    - name: backfill
      parallelism: 2
      steps:
        - - name: load
            template: load
            withSequence: { start: 1, end: '{{workflow.parameters.last}}', format: '%02d' }
            arguments:
              parameters: [{ name: day, value: '{{workflow.parameters.month}}-{{item}}' }]

    - name: load
      inputs:
        parameters: [{ name: day }]
      container:
        image: busybox
        command: [echo, 'loaded {{inputs.parameters.day}}']
