apiVersion: v1
kind: ConfigMap
metadata:
  name: workflow-controller-configmap
  namespace: argo
data:
  artifactRepository: |
    s3:
      endpoint: minio.argo.svc.cluster.local:9000
      insecure: true
      bucket: my-bucket
      accessKeySecret: { name: my-minio-cred, key: accesskey }
      secretKeySecret: { name: my-minio-cred, key: secretkey }
  # The e2e suite loads this image.
  artifactDrivers: |
    - { name: folder, image: tiphys/folder-plugin:e2e }
