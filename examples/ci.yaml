# Steps share a checkout on a volume, which is made for the workflow and deleted after it.
#   tiphys run examples/ci.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: ci-
spec:
  entrypoint: ci
  volumeClaimTemplates:
    - metadata: { name: work }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 100Mi } }
  templates:
    - name: ci
      dag:
        tasks:
          - name: checkout
            template: shell
            arguments:
              parameters: [{ name: command, value: "echo 'echo hello' > app.sh" }]
          - name: lint
            depends: checkout
            template: shell
            arguments:
              parameters: [{ name: command, value: sh -n app.sh }]
          - name: test
            depends: checkout
            template: shell
            arguments:
              parameters: [{ name: command, value: sh app.sh | grep hello }]

    - name: shell
      inputs:
        parameters: [{ name: command }]
      container:
        image: busybox
        command: [sh, -c, '{{inputs.parameters.command}}']
        workingDir: /work
        volumeMounts: [{ name: work, mountPath: /work }]
