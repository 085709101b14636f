# The controller, less its rights over workflows, which an overlay adds.
resources:
  - account.yaml
  - configmap.yaml
  - deployment.yaml
  - uninstaller.yaml

configurations:
  - image-fields.yaml
