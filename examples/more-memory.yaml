# Each attempt gets more memory than the one before. The step stands in for one that needs 128 MiB.
#   tiphys run examples/more-memory.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: more-memory-
spec:
  entrypoint: train
  templates:
    - name: train
      retryStrategy: { limit: 3 }
      podSpecPatch: |
        containers:
          - name: main
            resources: { limits: { memory: "{{=64 * (asInt(retries) + 1)}}Mi" } }
      container:
        image: busybox
        env:
          - name: MEBIBYTES
            valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1Mi } }
        command: [sh, -c, 'test "$MEBIBYTES" -ge 128 && echo "trained with $MEBIBYTES MiB"']
