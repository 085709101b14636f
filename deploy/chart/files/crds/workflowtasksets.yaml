# Generated from packages/core by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workflowtasksets.argoproj.io
  labels:
    workflows.argoproj.io/keep-on-uninstall: "true"
spec:
  group: argoproj.io
  scope: Namespaced
  names:
    kind: WorkflowTaskSet
    listKind: WorkflowTaskSetList
    plural: workflowtasksets
    singular: workflowtaskset
    shortNames:
      - wfts
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          description: The tasks that the controller has given to a workflow's agent, and
            their results.
          required:
            - metadata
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
                tasks:
                  description: Templates with their tags replaced, by node ID. Its fields are as
                    in workflow.spec.templates.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
              type: object
              x-kubernetes-map-type: atomic
            status:
              description: What has happened so far. It is not for users to write.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                nodes:
                  description: The agent's results, by node ID.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                    properties:
                      attempt:
                        description: Which run of the node this belongs to. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      phase:
                        description: Pending, Running, Succeeded, Failed, Error, Skipped or Omitted.
                          (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      message:
                        description: Why it is in this phase. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      outputs:
                        description: What the template gives. Its fields are as in
                          workflow.spec.templates.outputs.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      progress:
                        description: Work done and work in all, such as 3/10. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
              type: object
              x-kubernetes-map-type: atomic
