# A diamond: two tasks run side by side after the first, and the last waits for both.
#   tiphys run examples/dag.yaml -p project=tiphys
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: dag-
spec:
  entrypoint: release
  arguments:
    parameters:
      - { name: project, value: demo }
  templates:
    - name: release
      dag:
        tasks:
          - name: fetch
            template: say
            arguments:
              parameters: [{ name: text, value: 'fetching {{workflow.parameters.project}}' }]
          - name: build
            depends: fetch
            template: say
            arguments:
              parameters: [{ name: text, value: building }]
          - name: test
            depends: fetch
            template: say
            withItems: [unit, integration]
            arguments:
              parameters: [{ name: text, value: 'running {{item}} tests' }]
          - name: publish
            depends: build && test
            template: say
            arguments:
              parameters: [{ name: text, value: 'publishing {{workflow.parameters.project}}' }]

    - name: say
      inputs:
        parameters: [{ name: text }]
      container:
        image: busybox
        command: [echo, '{{inputs.parameters.text}}']
