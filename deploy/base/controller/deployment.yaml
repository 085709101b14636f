# Generated from chart/templates/controller/deployment.yaml by `npm run generate`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: workflow-controller
  namespace: "argo"
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels: { app: workflow-controller }
  template:
    metadata:
      labels:
        app: workflow-controller
    spec:
      serviceAccountName: workflow-controller
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: workflow-controller
          image: tiphys/controller
          args: []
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
          ports:
            - { name: health, containerPort: 6060 }
            - { name: metrics, containerPort: 9090 }
          # Not /readyz, which fails for as long as the API server is down.
          startupProbe:
            httpGet: { path: /healthz, port: health }
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: { path: /readyz, port: health }
            timeoutSeconds: 10
          livenessProbe:
            httpGet: { path: /healthz, port: health }
            periodSeconds: 20
            timeoutSeconds: 15
