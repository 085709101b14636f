# Generated from packages/core by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workflowartifactgctasks.argoproj.io
  labels:
    workflows.argoproj.io/keep-on-uninstall: "true"
spec:
  group: argoproj.io
  scope: Namespaced
  names:
    kind: WorkflowArtifactGCTask
    listKind: WorkflowArtifactGCTaskList
    plural: workflowartifactgctasks
    singular: workflowartifactgctask
    shortNames:
      - wfat
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          description: Artifacts that Argo's controller wants deleted. Tiphys makes none.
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
                artifactsByNode:
                  description: The artifacts to delete, by node ID.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                    properties:
                      archiveLocation:
                        description: Where this template's artifacts and logs go, in place of the
                          workflow's repository. Its fields are as in
                          workflow.spec.templates.inputs.artifacts.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      artifacts:
                        description: Files and folders that are passed through a store. Its fields are
                          as in workflow.spec.templates.inputs.artifacts.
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
                artifactResultsByNode:
                  description: What became of them, by node ID.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                    properties:
                      artifactResults:
                        description: By artifact name.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        additionalProperties:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          properties:
                            name:
                              description: The artifact's name. (string)
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                            success:
                              description: Whether it was deleted. (boolean)
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                            error:
                              description: Why it was not. (string)
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
              type: object
              x-kubernetes-map-type: atomic
