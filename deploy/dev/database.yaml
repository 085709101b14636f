# PostgreSQL for the archive and for locks, under the names of Argo's quick start.
apiVersion: v1
kind: Secret
metadata:
  name: argo-postgres-config
  namespace: argo
stringData: { username: postgres, password: password }
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
  namespace: argo
spec:
  selector: { app: postgres }
  ports:
    - { port: 5432 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: postgres
  namespace: argo
spec:
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: postgres }
  template:
    metadata:
      labels: { app: postgres }
    spec:
      # Its data is lost with its pod, so it keeps off the workers, which tests drain.
      tolerations: [{ key: node-role.kubernetes.io/control-plane, operator: Exists }]
      nodeSelector: { node-role.kubernetes.io/control-plane: '' }
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 2
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: postgres
          image: postgres:18-alpine
          command:
            - sh
            - -ec
            - |
              if [ ! -e "$PGDATA/ready" ]; then
                rm -rf "$PGDATA"
                echo "$PGPASSWORD" > /data/password
                initdb --username="$PGUSER" --pwfile=/data/password --encoding=UTF8 --no-locale --no-sync
                echo 'host all all all scram-sha-256' > "$PGDATA/pg_hba.conf"
                touch "$PGDATA/ready"
              fi
              exec postgres -h 0.0.0.0 -k '' -c fsync=off -c shared_buffers=32MB
          env:
            - { name: PGDATA, value: /data/postgres }
            - { name: PGHOST, value: 127.0.0.1 }
            - name: PGUSER
              valueFrom:
                secretKeyRef: { name: argo-postgres-config, key: username }
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: { name: argo-postgres-config, key: password }
          startupProbe:
            exec: { command: [pg_isready] }
            periodSeconds: 1
            timeoutSeconds: 30
            failureThreshold: 180
          resources:
            requests: { cpu: 10m, memory: 64Mi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
      volumes:
        - { name: data, emptyDir: {} }
