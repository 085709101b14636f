# Extract, transform, load. Files go from step to step as artifacts, through the repository.
#   tiphys run examples/etl.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: etl-
spec:
  entrypoint: etl
  templates:
    - name: etl
      steps:
        - - { name: extract, template: extract }
        - - name: transform
            template: transform
            arguments:
              artifacts: [{ name: orders, from: '{{steps.extract.outputs.artifacts.orders}}' }]
        - - name: load
            template: load
            arguments:
              artifacts: [{ name: totals, from: '{{steps.transform.outputs.artifacts.totals}}' }]

    - name: extract
      script:
        image: busybox
        command: [sh]
        source: printf '%s\n' country,amount GR,10 FR,5 GR,7 > /tmp/orders.csv
      outputs:
        artifacts: [{ name: orders, path: /tmp/orders.csv }]

    - name: transform
      inputs:
        artifacts: [{ name: orders, path: /tmp/orders.csv }]
      script:
        image: python:alpine3.23
        command: [python]
        source: |
          import collections, csv, json
          totals = collections.Counter()
          for row in csv.DictReader(open("/tmp/orders.csv")):
              totals[row["country"]] += int(row["amount"])
          with open("/tmp/totals.json", "w") as file:
              json.dump(totals, file)
      outputs:
        artifacts: [{ name: totals, path: /tmp/totals.json }]

    - name: load
      inputs:
        artifacts: [{ name: totals, path: /tmp/totals.json }]
      container:
        image: busybox
        command: [cat, /tmp/totals.json]
