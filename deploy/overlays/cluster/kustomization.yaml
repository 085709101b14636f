# Tiphys for every namespace. `controller` and `server` can each be applied alone.
resources:
  - namespace.yaml
  - ../../base/crds
  - controller
  - server
  - user-roles.yaml
