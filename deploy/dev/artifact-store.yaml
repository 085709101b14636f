# SeaweedFS as the S3 store, under the names that Argo's examples and quick start give to MinIO.
apiVersion: v1
kind: Secret
metadata:
  name: my-minio-cred
  namespace: argo
stringData: { accesskey: admin, secretkey: password }
---
apiVersion: v1
kind: Service
metadata:
  name: minio
  namespace: argo
spec:
  type: NodePort
  selector: { app: seaweedfs }
  ports:
    - { port: 9000, nodePort: 32747 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: seaweedfs
  namespace: argo
spec:
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: seaweedfs }
  template:
    metadata:
      labels: { app: seaweedfs }
    spec:
      # Its data is lost with its pod, so it keeps off the workers, which tests drain.
      tolerations: [{ key: node-role.kubernetes.io/control-plane, operator: Exists }]
      nodeSelector: { node-role.kubernetes.io/control-plane: '' }
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 2
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: seaweedfs
          image: chrislusf/seaweedfs:4.18
          command: [weed, server]
          args:
            - -dir=/data
            - -ip=127.0.0.1
            - -master.telemetry=false
            - -master.electionTimeout=1s
            - -master.volumeSizeLimitMB=1024
            - -volume.max=200
            - -volume.minFreeSpace=100MiB
            - -s3
            - -s3.ip.bind=0.0.0.0
            - -s3.port=9000
            - -s3.port.iceberg=0
          env:
            - name: AWS_ACCESS_KEY_ID
              valueFrom:
                secretKeyRef: { name: my-minio-cred, key: accesskey }
            - name: AWS_SECRET_ACCESS_KEY
              valueFrom:
                secretKeyRef: { name: my-minio-cred, key: secretkey }
          # Makes the bucket, so that the store is ready only once it has it.
          startupProbe:
            exec:
              command:
                - sh
                - -c
                - >-
                  wget -qO /dev/null http://127.0.0.1:9000/healthz &&
                  printf 's3.bucket.create -name my-bucket\ns3.bucket.list\n' |
                  weed shell -master=127.0.0.1:9333 | grep -q 'my-bucket.*size'
            periodSeconds: 1
            timeoutSeconds: 30
            failureThreshold: 180
          resources:
            requests: { cpu: 100m, memory: 128Mi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
      volumes:
        - { name: data, emptyDir: {} }
