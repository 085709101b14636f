# Generated from chart/templates/server/deployment.yaml by `npm run generate`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argo-server
  namespace: "argo"
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels: { app: argo-server }
  template:
    metadata:
      labels:
        app: argo-server
    spec:
      serviceAccountName: argo-server
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: argo-server
          image: tiphys/server
          args: []
          env:
            # Under many watches the young generation alone would grow to about 100 MB.
            - { name: NODE_OPTIONS, value: --max-semi-space-size=2 }
            # Their buffers would also leave 60 MB of holes in glibc's heap.
            - { name: MALLOC_MMAP_THRESHOLD_, value: '16384' }
          resources:
            requests:
              cpu: 50m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          ports:
            - { name: web, containerPort: 2746 }
          startupProbe:
            httpGet: { path: /readyz, port: web, scheme: HTTPS }
            periodSeconds: 1
            timeoutSeconds: 5
            # The port opens once Kubernetes has answered, and a restart would not make it answer sooner.
            failureThreshold: 86400
          readinessProbe:
            httpGet: { path: /readyz, port: web, scheme: HTTPS }
            timeoutSeconds: 10
          livenessProbe:
            httpGet: { path: /healthz, port: web, scheme: HTTPS }
            periodSeconds: 20
            timeoutSeconds: 15
          lifecycle:
            # Calls keep arriving until every node has heard that this pod is going.
            preStop:
              sleep: { seconds: 3 }
