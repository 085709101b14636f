# What `tiphys up` installs. Its credentials are public and its data is lost with the cluster: not for production.
resources:
  - ../overlays/cluster
  - artifact-store.yaml
  - database.yaml
  - developer.yaml
  - examples.yaml
  - server-port.yaml

patches:
  - path: controller-configmap.yaml
  - path: controller-deployment.yaml
    target: { kind: Deployment, name: workflow-controller }
  - path: no-cpu-request.yaml
    target: { kind: Deployment }
