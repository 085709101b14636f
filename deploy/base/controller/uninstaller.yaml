# Generated from chart/templates/controller/uninstaller.yaml by `npm run generate`.
# It never runs by itself. Before deleting the installation, stop the controller and remove its finalizers with
#   kubectl create job uninstall --from=cronjob/tiphys-uninstall
apiVersion: batch/v1
kind: CronJob
metadata:
  name: tiphys-uninstall
  namespace: "argo"
spec:
  suspend: true
  schedule: 0 0 31 2 *
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          serviceAccountName: workflow-controller
          enableServiceLinks: false
          nodeSelector:
            kubernetes.io/os: linux
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: uninstall
              image: tiphys/controller
              args: ["--uninstall"]
              env:
                - name: ARGO_EXECUTOR_IMAGE
                  value: tiphys/executor
                - name: ARGO_AGENT_IMAGE
                  value: tiphys/agent
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
