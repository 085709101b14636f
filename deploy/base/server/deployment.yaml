apiVersion: apps/v1
kind: Deployment
metadata:
  name: argo-server
spec:
  revisionHistoryLimit: 2
  selector:
    matchLabels: { app: argo-server }
  template:
    metadata:
      labels: { app: argo-server }
    spec:
      serviceAccountName: argo-server
      # A Service named argo would set ARGO_PORT.
      enableServiceLinks: false
      nodeSelector: { kubernetes.io/os: linux }
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: argo-server
          image: tiphys/server
          args: []
          env:
            # Under many watches the young generation alone would grow to about 100 MB.
            - { name: NODE_OPTIONS, value: --max-semi-space-size=2 }
          ports:
            - { name: web, containerPort: 2746 }
          startupProbe:
            httpGet: { path: /readyz, port: web, scheme: HTTPS }
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: web, scheme: HTTPS }
            periodSeconds: 20
            timeoutSeconds: 15
          lifecycle:
            # Calls keep arriving until every node has heard that this pod is going.
            preStop:
              sleep: { seconds: 3 }
          resources:
            requests: { cpu: 50m, memory: 128Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
