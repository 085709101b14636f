# Trains with each learning rate, and picks the best. A loop's results arrive as one JSON list.
#   tiphys run examples/sweep.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: sweep-
spec:
  entrypoint: sweep
  arguments:
    parameters:
      - { name: rates, value: '[0.01, 0.4, 0.95]' }
  templates:
    - name: sweep
      steps:
        - - name: train
            template: train
            withParam: '{{workflow.parameters.rates}}'
            arguments:
              parameters: [{ name: rate, value: '{{item}}' }]
        - - name: choose
            template: choose
            arguments:
              parameters: [{ name: trials, value: '{{steps.train.outputs.result}}' }]

    - name: train
      inputs:
        parameters: [{ name: rate }]
      script:
        image: python:alpine3.23
        command: [python]
        env: [{ name: RATE, value: '{{inputs.parameters.rate}}' }]
        source: |
          import json, os
          rate, weight = float(os.environ["RATE"]), 0.0
          for _ in range(10):
              weight -= rate * 2 * (weight - 3)
          print(json.dumps({"rate": rate, "loss": (weight - 3) ** 2}))

    - name: choose
      inputs:
        parameters: [{ name: trials }]
      script:
        image: python:alpine3.23
        command: [python]
        env: [{ name: TRIALS, value: '{{inputs.parameters.trials}}' }]
        source: |
          import json, os
          best = min(json.loads(os.environ["TRIALS"]), key=lambda trial: trial["loss"])
          print("the best rate is", best["rate"])
