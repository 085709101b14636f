# Generated from packages/core by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workfloweventbindings.argoproj.io
  labels:
    workflows.argoproj.io/keep-on-uninstall: "true"
spec:
  group: argoproj.io
  scope: Namespaced
  names:
    kind: WorkflowEventBinding
    listKind: WorkflowEventBindingList
    plural: workfloweventbindings
    singular: workfloweventbinding
    shortNames:
      - wfeb
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Starts a workflow from a template when the server receives a
            matching event.
          required:
            - metadata
            - spec
          properties:
            metadata:
              type: object
            apiVersion:
              type: string
            kind:
              type: string
            spec:
              description: What is wanted.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                event:
                  description: Which events count.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    selector:
                      description: An expression over payload, metadata and discriminator. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                submit:
                  description: The workflow to start.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    workflowTemplateRef:
                      description: The template that it runs.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      properties:
                        name:
                          description: The name of the WorkflowTemplate. (string)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                        clusterScope:
                          description: Whether the name is that of a ClusterWorkflowTemplate. (boolean)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                    metadata:
                      description: Its metadata. The name, labels and annotations are expressions over
                        the event. (Kubernetes's ObjectMeta)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    arguments:
                      description: Its arguments, which can come from the event.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      properties:
                        parameters:
                          description: Values that are passed as text.
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          items:
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              name:
                                description: The parameter's name. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              value:
                                description: The value. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              default:
                                description: The value of an input that is not given. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              valueFrom:
                                description: Where the value comes from.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                properties:
                                  path:
                                    description: A file that the main container writes. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  jsonPath:
                                    description: For a resource step, a JSONPath into the object. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  jqFilter:
                                    description: For a resource step, a jq program over the object. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  event:
                                    description: In an event binding, an expression over the event. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  parameter:
                                    description: For steps or a DAG, a tag that names an output of a step or task.
                                      (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  expression:
                                    description: An expression that gives the value. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  supplied:
                                    description: If present, the value is given while the step is suspended.
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  configMapKeyRef:
                                    description: The key of a ConfigMap in the workflow's namespace. (key, name,
                                      optional)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  secretKeyRef:
                                    description: The key of a Secret in the workflow's namespace. Only the step that
                                      uses it gets its value. Not in Argo. (key,
                                      name, optional)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  default:
                                    description: The value if the source has none. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                              globalName:
                                description: Also makes this an output of the workflow, under this name.
                                  (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              enum:
                                description: The values that are allowed. (strings)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                items:
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                              description:
                                description: What the parameter is for. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              schema:
                                description: A JSON Schema that the value must meet. Not in Argo.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                additionalProperties:
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                        artifacts:
                          description: Files and folders that are passed through a store. Its fields are
                            as in workflow.spec.templates.inputs.artifacts.
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          items:
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
              type: object
              x-kubernetes-map-type: atomic
