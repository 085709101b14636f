resources:
  - ../../../base/controller
  - access.yaml
