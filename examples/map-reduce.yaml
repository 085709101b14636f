# Each member of a loop saves a file under one key, and the last step reads that key as a folder.
# The files are deleted with the workflow.
#   tiphys run examples/map-reduce.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: map-reduce-
spec:
  entrypoint: count-words
  artifactGC: { strategy: OnWorkflowDeletion }
  templates:
    - name: count-words
      steps:
        - - name: map
            template: map
            withItems:
              - { part: a, text: to be or not }
              - { part: b, text: to be }
            arguments:
              parameters:
                - { name: part, value: '{{item.part}}' }
                - { name: text, value: '{{item.text}}' }
        - - { name: reduce, template: reduce }

    - name: map
      inputs:
        parameters: [{ name: part }, { name: text }]
      script:
        image: busybox
        command: [sh]
        env: [{ name: TEXT, value: '{{inputs.parameters.text}}' }]
        source: echo "$TEXT" | wc -w > /tmp/count
      outputs:
        artifacts:
          - name: count
            path: /tmp/count
            archive: { none: {} }
            s3: { key: '{{workflow.uid}}/counts/{{inputs.parameters.part}}' }

    - name: reduce
      inputs:
        artifacts:
          - name: counts
            path: /tmp/counts
            s3: { key: '{{workflow.uid}}/counts' }
      script:
        image: busybox
        command: [sh]
        source: awk '{ sum += $1 } END { print sum, "words" }' /tmp/counts/*
