# One step decides how many others run, and a last one adds up their results.
#   tiphys run examples/fan-out.yaml -p count=5
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: fan-out-
spec:
  entrypoint: sum-of-squares
  arguments:
    parameters:
      - { name: count, value: 3 }
  templates:
    - name: sum-of-squares
      steps:
        - - name: list
            template: list
        - - name: square
            template: square
            withParam: '{{steps.list.outputs.result}}'
            arguments:
              parameters: [{ name: number, value: '{{item}}' }]
        - - name: add
            template: add
            arguments:
              parameters: [{ name: numbers, value: '{{steps.square.outputs.result}}' }]

    # Values reach the scripts as variables, so that the shell never reads one as code.
    - name: list
      script:
        image: busybox
        command: [sh]
        env: [{ name: COUNT, value: '{{workflow.parameters.count}}' }]
        source: echo "[$(seq -s , "$COUNT")]"

    - name: square
      inputs:
        parameters: [{ name: number }]
      script:
        image: busybox
        command: [sh]
        env: [{ name: NUMBER, value: '{{inputs.parameters.number}}' }]
        source: expr "$NUMBER" '*' "$NUMBER"

    - name: add
      inputs:
        parameters: [{ name: numbers }]
      script:
        image: busybox
        command: [sh]
        env: [{ name: NUMBERS, value: '{{inputs.parameters.numbers}}' }]
        source: echo "$NUMBERS" | tr -cs 0-9 '\n' | awk '{ sum += $1 } END { print sum }' | tee /tmp/sum
      outputs:
        parameters:
          - { name: sum, globalName: sum, valueFrom: { path: /tmp/sum } }
