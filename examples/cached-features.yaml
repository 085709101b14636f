# A costly step runs once for each version of its input. Run this twice: the second run takes it from the cache.
#   tiphys run examples/cached-features.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: cached-features-
spec:
  entrypoint: features
  arguments:
    parameters:
      - { name: dataset, value: orders-v1 }
  templates:
    - name: features
      inputs:
        parameters: [{ name: dataset }]
      memoize:
        key: '{{=sprig.sha256sum(inputs.parameters.dataset)}}'
        maxAge: 24h
        cache: { configMap: { name: features } }
      script:
        image: busybox
        command: [sh]
        env: [{ name: DATASET, value: '{{inputs.parameters.dataset}}' }]
        source: echo "features of $DATASET" | tee /tmp/table
      outputs:
        parameters: [{ name: table, valueFrom: { path: /tmp/table } }]
