# Tests several combinations. One of them may fail, and a report comes whatever happens.
#   tiphys run examples/matrix.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: matrix-
spec:
  entrypoint: matrix
  templates:
    - name: matrix
      dag:
        tasks:
          - name: test
            template: test
            withItems:
              - { database: postgres, version: '17' }
              - { database: mysql, version: '9' }
              - { database: mysql, version: nightly }
            arguments:
              parameters:
                - { name: database, value: '{{item.database}}' }
                - { name: version, value: '{{item.version}}' }
          - name: report
            depends: test.AnySucceeded || test.AllFailed
            template: report

    - name: test
      inputs:
        parameters: [{ name: database }, { name: version }]
      container:
        image: busybox
        command: [test, '{{inputs.parameters.version}}', '!=', nightly]

    - name: report
      container:
        image: busybox
        command: [echo, the matrix has run]
