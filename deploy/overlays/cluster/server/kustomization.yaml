resources:
  - ../../../base/server
  - access.yaml
