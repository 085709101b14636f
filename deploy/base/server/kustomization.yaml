# The server, less its roles where workflows run, which an overlay adds.
resources:
  - account.yaml
  - deployment.yaml
  - service.yaml
