# A step's output chooses between two branches.
#   tiphys run examples/quality-gate.yaml -p most-missing=1
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: quality-gate-
spec:
  entrypoint: ingest
  arguments:
    parameters:
      - { name: most-missing, value: 5 }
  templates:
    - name: ingest
      steps:
        - - { name: count-missing, template: count-missing }
        - - name: publish
            template: say
            when: '{{steps.count-missing.outputs.result}} <= {{workflow.parameters.most-missing}}'
            arguments:
              parameters: [{ name: text, value: published }]
          - name: quarantine
            template: say
            when: '{{steps.count-missing.outputs.result}} > {{workflow.parameters.most-missing}}'
            arguments:
              parameters: [{ name: text, value: 'held back: {{steps.count-missing.outputs.result}} rows lack a value' }]

    - name: count-missing
      script:
        image: busybox
        command: [sh]
        source: printf '%s\n' 1,a 2, 3,c 4, | grep -c ',$'

    - name: say
      inputs:
        parameters: [{ name: text }]
      container:
        image: busybox
        command: [echo, '{{inputs.parameters.text}}']
