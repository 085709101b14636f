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
  # Some of Argo's examples ask for two whole CPUs, which is all that a small machine has.
  executor: 'resources: {}'
  # So that the examples make the controller ask no registry.
  images: |
    argoproj/argosay:v2: { entrypoint: [/argosay] }
  persistence: |
    archive: true
    archiveTTL: 7d
    nodeStatusOffLoad: true
    postgresql:
      host: postgres.argo.svc.cluster.local
      database: postgres
      userNameSecret: { name: argo-postgres-config, key: username }
      passwordSecret: { name: argo-postgres-config, key: password }
  synchronization: |
    controllerName: development
    enableAPI: true
    pollSeconds: 1
    postgresql:
      host: postgres.argo.svc.cluster.local
      database: postgres
      userNameSecret: { name: argo-postgres-config, key: username }
      passwordSecret: { name: argo-postgres-config, key: password }
  # The e2e suite loads this image.
  artifactDrivers: |
    - { name: folder, image: tiphys/folder-plugin:e2e }
