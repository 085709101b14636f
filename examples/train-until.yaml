# A template that calls itself until a step's output is good enough.
#   tiphys run examples/train-until.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: train-until-
spec:
  entrypoint: improve
  arguments:
    parameters:
      - { name: loss, value: 40 }
  templates:
    - name: improve
      inputs:
        parameters: [{ name: loss }]
      steps:
        - - name: epoch
            template: epoch
            arguments:
              parameters: [{ name: loss, value: '{{inputs.parameters.loss}}' }]
        - - name: again
            template: improve
            when: '{{steps.epoch.outputs.result}} > 10'
            arguments:
              parameters: [{ name: loss, value: '{{steps.epoch.outputs.result}}' }]

    - name: epoch
      inputs:
        parameters: [{ name: loss }]
      container:
        image: busybox
        command: [expr, '{{inputs.parameters.loss}}', /, '2']
