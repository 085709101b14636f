resources:
  - ../../chart/files/crds
