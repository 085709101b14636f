# An HTTP step needs no pod of its own, and later steps can read its answer. A daemon stands in for the API.
#   tiphys run examples/call-an-api.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: call-an-api-
spec:
  entrypoint: deploy-latest
  templates:
    - name: deploy-latest
      steps:
        - - { name: api, template: api }
        - - name: ask
            template: get
            arguments:
              parameters: [{ name: url, value: 'http://{{steps.api.ip}}:8080/latest' }]
        - - name: deploy
            template: deploy
            arguments:
              parameters: [{ name: version, value: "{{=jsonpath(steps.ask.outputs.result, '$.version')}}" }]

    - name: get
      inputs:
        parameters: [{ name: url }]
      retryStrategy: { limit: 3, backoff: { duration: 2s } }
      http: { url: '{{inputs.parameters.url}}', timeoutSeconds: 10 }

    - name: deploy
      inputs:
        parameters: [{ name: version }]
      container:
        image: busybox
        command: [echo, 'deploying {{inputs.parameters.version}}']

    - name: api
      daemon: true
      script:
        image: busybox
        command: [sh]
        source: |
          echo '{"version": "v2.1"}' > /tmp/latest
          exec httpd -f -p 8080 -h /tmp
        readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 }
