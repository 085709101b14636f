resources:
  - namespace.yaml
  - crds
  - controller
  - server
  - user-roles.yaml

configurations:
  - image-fields.yaml
