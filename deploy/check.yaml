# Succeeds if an installation works: it needs the controller, the executor's and the agent's images, and the account's rights.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: tiphys-check
spec:
  entrypoint: main
  serviceAccountName: argo-workflow
  activeDeadlineSeconds: 300
  # On OpenShift, leave runAsUser out.
  securityContext: { runAsNonRoot: true, runAsUser: 1000, seccompProfile: { type: RuntimeDefault } }
  templates:
    - name: main
      steps:
        - - { name: executor, template: write }
          - { name: agent, template: call }
    - name: write
      container:
        image: busybox
        command: [sh, -c, 'echo ok > /tmp/out']
        securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
      outputs:
        parameters: [{ name: out, valueFrom: { path: /tmp/out } }]
    - name: call
      # Any answer will do.
      http: { url: 'https://kubernetes.default.svc/version', insecureSkipVerify: true, successCondition: 'true' }
