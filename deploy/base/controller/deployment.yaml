apiVersion: apps/v1
kind: Deployment
metadata:
  name: workflow-controller
spec:
  revisionHistoryLimit: 2
  selector:
    matchLabels: { app: workflow-controller }
  template:
    metadata:
      labels: { app: workflow-controller }
    spec:
      serviceAccountName: workflow-controller
      nodeSelector: { kubernetes.io/os: linux }
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: workflow-controller
          image: tiphys/controller
          args:
            - --executor-image=$(EXECUTOR_IMAGE)
            - --agent-image=$(AGENT_IMAGE)
          env:
            - { name: EXECUTOR_IMAGE, value: tiphys/executor }
            - { name: AGENT_IMAGE, value: tiphys/agent }
          ports:
            - { name: health, containerPort: 6060 }
          startupProbe:
            httpGet: { path: /healthz, port: health }
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: health }
            periodSeconds: 20
            timeoutSeconds: 15
          resources:
            requests: { cpu: 100m, memory: 128Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
