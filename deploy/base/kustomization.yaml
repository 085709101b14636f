resources:
  - namespace.yaml
  - crds
  - controller
  - user-roles.yaml

configurations:
  - image-fields.yaml
