# A reusable template and a workflow that runs it. `tiphys run` applies the template first.
#   tiphys run examples/template.yaml -p name=Jason
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata:
  name: greeting
spec:
  entrypoint: greet
  arguments:
    parameters:
      - { name: name, value: world }
  templates:
    - name: greet
      container:
        image: busybox
        command: [echo, 'hello, {{workflow.parameters.name}}']
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: greeting-
spec:
  workflowTemplateRef:
    name: greeting
