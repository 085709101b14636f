# Short steps in one pod, which share a folder and need no artifact store.
#   tiphys run examples/one-pod.yaml
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: one-pod-
spec:
  entrypoint: build
  templates:
    - name: build
      volumes: [{ name: work, emptyDir: {} }]
      containerSet:
        volumeMounts: [{ name: work, mountPath: /work }]
        containers:
          - name: compile
            image: busybox
            command: [sh, -c, echo program > /work/app]
          - name: pack
            dependencies: [compile]
            image: busybox
            command: [tar, cf, /work/app.tar, -C, /work, app]
          - name: main
            dependencies: [pack]
            image: busybox
            command: [tar, tf, /work/app.tar]
