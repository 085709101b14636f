# A daemon serves the steps after it, and is stopped when they have ended.
#   tiphys run examples/test-service.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: test-service-
spec:
  entrypoint: integration
  templates:
    - name: integration
      steps:
        - - { name: service, template: service }
        - - name: test
            template: test
            arguments:
              parameters: [{ name: address, value: '{{steps.service.ip}}' }]

    - name: service
      daemon: true
      container:
        image: busybox
        command: [sh, -c, 'echo healthy > /tmp/health && exec httpd -f -p 8080 -h /tmp']
        readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 }

    - name: test
      inputs:
        parameters: [{ name: address }]
      container:
        image: busybox
        command: [wget, -qO-, 'http://{{inputs.parameters.address}}:8080/health']
