# Creates a Kubernetes Job and waits for it. The step runs in the agent, and needs the rights that `tiphys rbac` prints.
#   tiphys run examples/job.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: job-
spec:
  entrypoint: migrate
  templates:
    - name: migrate
      resource:
        action: create
        setOwnerReference: true
        successCondition: status.succeeded > 0
        failureCondition: status.failed > 0
        manifest: |
          apiVersion: batch/v1
          kind: Job
          metadata: { generateName: migrate- }
          spec:
            backoffLimit: 0
            template:
              spec:
                restartPolicy: Never
                containers: [{ name: main, image: busybox, command: [echo, migrated] }]
      outputs:
        parameters: [{ name: job, valueFrom: { jsonPath: '{.metadata.name}' } }]
